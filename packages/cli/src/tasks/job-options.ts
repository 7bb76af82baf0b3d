import { join } from "node:path";
import { type Fault, InfrastructureError } from "@tallyproof/core";
import { folderJournal, type JobOptions } from "@tallyproof/patch-tasks";
import type { Context } from "../command.js";
import type { SandboxChoice } from "../sandbox-option.js";

/** The flags of `tasks run` that agents and ready-made patches share. */
export interface JobFlags extends SandboxChoice {
  readonly concurrency: number;
  readonly attempts?: number;
  readonly out?: string;
}

/** The options of a run whose progress is shown under `label`. */
export function jobOptions(flags: JobFlags, label: string, context: Context): JobOptions {
  return {
    concurrency: flags.concurrency,
    maxAttempts: flags.attempts,
    journal: flags.out === undefined ? undefined : folderJournal(join(flags.out, "private")),
    signal: context.interruption(),
    onProgress: ({ stage, done, total }) => {
      context.progress(stage === undefined ? label : `${label}, ${stage}`, done, total);
    },
  };
}

/** The error for a run that our fault ended. Pass no `fault` if a miner may read it. */
export function noScore({ out }: JobFlags, fault?: Fault): InfrastructureError {
  const sentences = [
    "There is no score, through a fault on the validator's side.",
    out === undefined ? "Mend it and run again." : "Mend it and run again to resume.",
    fault?.message,
  ];
  return new InfrastructureError("NO_SCORE", sentences.filter(Boolean).join(" "));
}
