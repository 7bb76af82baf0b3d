import { explainCases, type ExplainedCase } from "@tallyproof/composite";
import { InputError } from "@tallyproof/core";
import { explainDittoCases, rescoreDittoRun } from "@tallyproof/ditto";
import type { CliCommand } from "../command.js";
import { scoreFiles, scoringCommand, withStoredRules } from "../score-files.js";
import { explainMinerIn } from "../scores/explain-miner.js";
import { explanationsView } from "../views/explanation.js";

interface Filters {
  readonly case?: string | undefined;
  readonly family?: string | undefined;
  readonly failures?: boolean | undefined;
}

function select(cases: readonly ExplainedCase[], filters: Filters): ExplainedCase[] {
  const { case: id = "", family, failures = false } = filters;
  const exact = cases.filter(({ caseId }) => caseId === id);
  const named = exact.length > 0 ? exact : cases.filter(({ caseId }) => caseId.startsWith(id));
  if (named.length === 0 && id !== "") {
    const message = `No case's id starts with ${JSON.stringify(id)}. Drop --case to see them all.`;
    throw new InputError("UNKNOWN_CASE", message);
  }
  const families = [...new Set(cases.map((each) => each.family))].sort();
  if (family !== undefined && !families.includes(family)) {
    const message = `The run has no family ${JSON.stringify(family)}. It has: ${families.join(", ")}.`;
    throw new InputError("UNKNOWN_FAMILY", message);
  }
  return named.filter(
    (each) => (family ?? each.family) === each.family && (!failures || each.score < 1),
  );
}

export const explainCommand: CliCommand = (context) =>
  scoringCommand("explain")
    .description("show why each case got its score, or why a miner got its weight")
    .option("--case <id>", "only this case; the start of its id is enough")
    .option("--family <name>", "only the cases of this family")
    .option("--failures", "only the cases that scored less than 1")
    .option("--miner <hotkey>", "on a ledger: why this miner gets what it gets")
    .action(async (first, second, flags) => {
      if (flags.miner !== undefined) {
        context.finish(await explainMinerIn(first, flags.miner, context));
        return;
      }
      const run = await scoreFiles([first, second], await withStoredRules(first, flags), context);
      const all =
        "ditto" in run
          ? explainDittoCases(run.ditto, rescoreDittoRun(run.ditto, run.options).cases)
          : explainCases(run.dataset, run.transcript, run.report.cases);
      const cases = select(all, flags);
      context.finish({ json: { cases }, text: () => explanationsView(cases, all.length) });
    });
