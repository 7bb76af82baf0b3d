import { aggregate, type Report, stratifiedMean } from "@tallyproof/composite";
import { InputError } from "@tallyproof/core";
import type { Context, Result } from "./command.js";
import { refuseFlags } from "./refuse-flags.js";
import { scoreFiles, type ScoringFlags, withStoredRules } from "./score-files.js";
import { table } from "./terminal/table.js";
import { figure } from "./views/report.js";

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
    if ("ditto" in run || run.report.generatorVersion !== 0) {
      const message = `${folder} is no run of an imported dataset. Pass it alone, or pass the runs to study.`;
      throw new InputError("USAGE", message);
    }
    reports.push(run.report);
  }
  const cases = reports.flatMap((report) => report.cases);
  const isWhole =
    new Set(cases.map(({ caseId }) => caseId)).size === cases.length &&
    new Set(reports.map(({ ruleset }) => ruleset.hash)).size === 1;
  if (!isWhole) {
    throw new InputError(
      "USAGE",
      "The runs share cases, or differ in their rules. Pass one run of each dataset.",
    );
  }
  const weights = { tool: 0, memory: 1 };
  const { composite, standardError } = aggregate(cases, { weights, formula: stratifiedMean });
  const runs = reports.map((report, at) => ({
    folder: folders[at] ?? "",
    seed: report.seed,
    cases: report.cases.length,
    composite: report.composite,
  }));
  const rows = runs.map((run) => [run.folder, run.cases, figure(run.composite)]);
  const total = ["All", cases.length, `${figure(composite)} ± ${figure(standardError)}`];
  return {
    json: { composite, standardError, cases: cases.length, runs },
    text: () => table(["Run", "Cases", "Score"], [...rows, total]),
  };
}
