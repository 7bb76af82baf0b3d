import { Command, CommanderError, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { InputError, TallyproofError } from "@tallyproof/core";
import manifest from "../package.json" with { type: "json" };
import { messageOf } from "@tallyproof/core/internal";
import type { CliCommand, Context } from "./command.js";
import { createStatus } from "./terminal/status.js";
import type { Terminal } from "./terminal/terminal.js";
import { printable } from "./terminal/text.js";

const EXIT = { fine: 0, checkFailed: 1, badInput: 2, ourFault: 3, interrupted: 130 } as const;

/** Runs the command that `args` names, and returns the exit code. */
export async function main(
  args: readonly string[],
  commands: readonly CliCommand[],
  terminal: Terminal,
): Promise<number> {
  const asJson = args.includes("--json");
  const status = createStatus(terminal);
  const interruption = new AbortController();
  let watchingInterrupts = false;
  let exitCode: number = EXIT.fine;

  function print(json: unknown, text: () => string): void {
    status.clear();
    const output = asJson ? JSON.stringify(json, null, 2) : text();
    if (output !== "") terminal.out(`${printable(output)}\n`);
  }

  const context: Context = {
    env: terminal.env,
    note: (message) => {
      status.note(message);
    },
    progress: (label, done, total) => {
      status.progress(label, done, total);
    },
    finish({ json, text, failed }) {
      print(json, text);
      if (failed) exitCode = EXIT.checkFailed;
    },
    interruption() {
      if (!watchingInterrupts) {
        terminal.onInterrupt(() => {
          interruption.abort();
        });
      }
      watchingInterrupts = true;
      return interruption.signal;
    },
  };

  try {
    await buildProgram(commands, context, terminal).parseAsync(args, { from: "user" });
    return exitCode;
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return EXIT.fine;
    const { exit, ...error } = interruption.signal.aborted ? interrupted : describe(thrown);
    // Commander has already said what is wrong with the arguments.
    if (!(thrown instanceof CommanderError)) status.note(`tallyproof: ${error.message}`);
    if (terminal.env.TALLYPROOF_DEBUG && thrown instanceof Error) status.note(thrown.stack ?? "");
    print({ error }, () => "");
    return exit;
  }
}

function buildProgram(
  commands: readonly CliCommand[],
  context: Context,
  terminal: Terminal,
): CommandUnknownOpts {
  const program = new Command("tallyproof")
    .description("Score AI agents so that anyone can recompute every score and every payout.")
    .version(manifest.version);
  for (const command of commands) program.addCommand(command(context));

  function adopt(command: CommandUnknownOpts): void {
    command.exitOverride().configureOutput({
      writeOut: (text) => {
        terminal.out(text);
      },
      writeErr: (text) => {
        terminal.err(printable(text));
      },
    });
    command.showHelpAfterError("Add --help to see the arguments.");
    if (command.commands.length === 0) command.option("--json", "print one JSON value");
    command.commands.forEach(adopt);
  }
  adopt(program);
  return program;
}

interface Failure {
  readonly exit: number;
  readonly code: string;
  readonly message: string;
}

const interrupted: Failure = {
  exit: EXIT.interrupted,
  code: "INTERRUPTED",
  message: "Interrupted.",
};

function describe(thrown: unknown): Failure {
  const message = messageOf(thrown);
  if (thrown instanceof CommanderError) return { exit: EXIT.badInput, code: "USAGE", message };
  if (thrown instanceof TallyproofError) {
    const exit = thrown instanceof InputError ? EXIT.badInput : EXIT.ourFault;
    return { exit, code: thrown.code, message };
  }
  const advice = "Set TALLYPROOF_DEBUG=1 to see where.";
  return { exit: EXIT.ourFault, code: "UNEXPECTED", message: `${message}. ${advice}` };
}
