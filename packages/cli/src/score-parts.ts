import type { Report } from "@tallyproof/composite";
import { InputError } from "@tallyproof/core";
import { totalOfParts } from "@tallyproof/study";
import type { Context, Result } from "./command.js";
import { refuseFlags } from "./refuse-flags.js";
import { scoreFiles, type ScoringFlags, withStoredRules } from "./score-files.js";
import { table } from "./terminal/table.js";
import { figure } from "./views/figures.js";

/** Scores the runs of a benchmark that was imported as several datasets, and all of them as one. */
export async function scoreParts(
  folders: readonly string[],
  flags: ScoringFlags & { readonly against?: string; readonly out?: string },
  context: Context,
): Promise<Result> {
  refuseFlags(flags, ["against", "out", "seed"], "the folder of one run");
  const reports: Report[] = [];
  for (const folder of folders) {
    const run = await scoreFiles([folder], await withStoredRules(folder, flags), context);
    if ("ditto" in run)
      throw new InputError("USAGE", `${folder} holds Ditto's files. Pass it alone.`);
    reports.push(run.report);
  }
  const { composite, standardError, cases } = totalOfParts(reports);
  const runs = reports.map((report, at) => ({
    folder: folders[at] ?? "",
    seed: report.seed,
    cases: report.cases.length,
    composite: report.composite,
  }));
  const rows = runs.map((run) => [run.folder, run.cases, figure(run.composite)]);
  const total = ["All", cases, `${figure(composite)} ± ${figure(standardError)}`];
  return {
    json: { composite, standardError, cases, runs },
    text: () => table(["Run", "Cases", "Score"], [...rows, total]),
  };
}
