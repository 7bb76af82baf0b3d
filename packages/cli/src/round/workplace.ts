import { InputError } from "@tallyproof/core";
import type { WorkOptions } from "@tallyproof/validator";
import type { Context } from "../command.js";
import { loadChallenges } from "../project/challenges.js";
import type { Project } from "../project/project.js";
import { type SandboxChoice, withSandbox } from "../sandbox-option.js";
import { roundEventView, timeMendedView } from "../views/round-event.js";

/** The flags of `round` that say how submissions are run. */
export interface WorkFlags extends Omit<SandboxChoice, "sandbox"> {
  /** Only if the user typed it. */
  readonly sandbox?: SandboxChoice["sandbox"];
  readonly plugin?: readonly string[];
}

/** The sandbox to use. A config's `local` holds only while it and the ledger are both practice. */
export function sandboxOf(
  { config, file }: Project,
  flags: WorkFlags,
  ledgerIsPractice = false,
): SandboxChoice["sandbox"] {
  if (flags.sandbox) return flags.sandbox;
  if (config.sandbox !== "local") return config.sandbox ?? "docker";
  if (config.chain === "practice" && ledgerIsPractice) return "local";
  const problem = `${file} asks for the local sandbox, which isolates nothing, outside practice on this machine`;
  throw new InputError("UNSAFE_SANDBOX", `${problem}. Use "docker", or pass --sandbox local.`);
}

/** Does `work` with the project's challenges and sandbox, saying on stderr what happens. */
export async function withWorkplace<Result>(
  project: Project,
  flags: WorkFlags & SandboxChoice,
  context: Context,
  work: (options: WorkOptions) => Promise<Result>,
): Promise<Result> {
  const atHand = await loadChallenges(project, flags.plugin, context);
  return withSandbox({ ...flags, kubernetes: project.config.kubernetes }, context, (sandbox) =>
    work({
      ...atHand,
      sandbox,
      concurrency: project.config.concurrency,
      signal: context.interruption(),
      onTimeMended: (record) => {
        context.note(timeMendedView(record));
      },
      onEvent: (event) => {
        context.note(roundEventView(event, flags));
      },
    }),
  );
}
