import { InputError, messageOf } from "@tallyproof/core";
import { short } from "@tallyproof/ledger";
import type { RoundEvent, WorkOptions } from "@tallyproof/validator";
import type { Context } from "../command.js";
import { loadChallenges } from "../project/challenges.js";
import type { Project } from "../project/project.js";
import { type SandboxChoice, withSandbox } from "../sandbox-option.js";
import { oneLine } from "../terminal/text.js";

/** The flags of `round` that say how submissions are run. */
export interface WorkFlags extends Omit<SandboxChoice, "sandbox"> {
  /** Only if the user typed it. */
  readonly sandbox?: SandboxChoice["sandbox"];
  readonly plugin?: readonly string[];
}

function sandboxOf({ config, file }: Project, flags: WorkFlags): SandboxChoice["sandbox"] {
  if (flags.sandbox) return flags.sandbox;
  if (config.sandbox !== "local" || config.chain === "practice") return config.sandbox ?? "docker";
  // A practice config that goes live must not take its sandbox along unnoticed.
  const problem = `${file} asks for the local sandbox, which isolates nothing, outside practice`;
  throw new InputError("UNSAFE_SANDBOX", `${problem}. Use "docker", or pass --sandbox local.`);
}

function describe(event: RoundEvent): string {
  switch (event.type) {
    case "build":
      return `Building ${event.submission.name}`;
    case "run": {
      const { submission, claim } = event.duty;
      return `${submission.name}, ${claim.stage}, ${short(claim.validator)}: ${event.score.toFixed(4)}`;
    }
    case "fault":
      return `Could not run ${event.submission.name}: ${messageOf(event.error)}`;
  }
}

/** Does `work` with the project's challenges and sandbox, saying on stderr what happens. */
export async function withWorkplace<Result>(
  project: Project,
  flags: WorkFlags,
  context: Context,
  work: (options: WorkOptions) => Promise<Result>,
): Promise<Result> {
  const choice = { ...flags, sandbox: sandboxOf(project, flags) };
  const atHand = await loadChallenges(project, flags.plugin, context.env);
  return withSandbox(choice, context, (sandbox) =>
    work({
      ...atHand,
      sandbox,
      concurrency: project.config.concurrency,
      signal: context.interruption(),
      onEvent: (event) => {
        context.note(oneLine(describe(event)));
      },
    }),
  );
}
