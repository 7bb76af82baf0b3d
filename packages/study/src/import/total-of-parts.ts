import { aggregate, type Report, stratifiedMean } from "@tallyproof/composite";
import { InputError } from "@tallyproof/core";
import { checkKind } from "@tallyproof/core/internal";
import { checkOneRuleset } from "../figures.js";

/**
 * The score on a whole benchmark that {@link importBenchmark} gave as several datasets.
 *
 * @param reports One for each dataset.
 * @throws {@link InputError} `NO_RUNS`, `NOT_IMPORTED`, `REPEATED_CASE` or `RULESET_MISMATCH`.
 */
export function totalOfParts(reports: readonly Report[]): {
  composite: number;
  standardError: number;
  cases: number;
} {
  if (checkKind("reports", reports, "a list").length === 0) {
    throw new InputError("NO_RUNS", "There are no runs. Pass some.");
  }
  const generated = reports.find(({ generatorVersion }) => generatorVersion !== 0);
  if (generated) {
    const problem = `The run on seed ${JSON.stringify(generated.seed)} is of no imported dataset`;
    throw new InputError("NOT_IMPORTED", `${problem}. Score it alone, or study the runs.`);
  }
  checkOneRuleset(reports);
  const cases = reports.flatMap((report) => report.cases);
  if (new Set(cases.map(({ caseId }) => caseId)).size < cases.length) {
    throw new InputError("REPEATED_CASE", "The runs share cases. Pass one run of each dataset.");
  }
  const weights = { tool: 0, memory: 1 };
  const { composite, standardError } = aggregate(cases, { weights, formula: stratifiedMean });
  return { composite, standardError, cases: cases.length };
}
