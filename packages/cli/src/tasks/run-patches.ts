import { gradePatches, type PatchTask } from "@tallyproof/patch-tasks";
import { parsePredictions } from "@tallyproof/patch-tasks/import";
import type { Context } from "../command.js";
import { readInput } from "../files/read-input.js";
import { withSandbox } from "../sandbox-option.js";
import { gradedPatchesView } from "../views/task-runs.js";
import { type JobFlags, jobOptions, noScore } from "./job-options.js";
import { noteLeftOut } from "./pool-options.js";
import { readPatches } from "./read-patches.js";

/** Grades ready-made patches on every task, with no stages. */
export async function runPatches(
  source: { readonly patch: string } | { readonly predictions: string },
  tasks: readonly PatchTask[],
  flags: JobFlags,
  context: Context,
): Promise<void> {
  const patches =
    "patch" in source
      ? await readPatches(source.patch, tasks)
      : parsePredictions(await readInput(source.predictions), source.predictions);
  const graded = await withSandbox(flags, context, (sandbox) =>
    gradePatches(patches, tasks, { ...jobOptions(flags, "Grading patches", context), sandbox }),
  );
  noteLeftOut(graded.leftOut, context);
  if (graded.status === "no-score") throw noScore(flags, graded.fault);
  context.finish({ json: graded, text: () => gradedPatchesView(graded) });
}
