import type { DittoRescore } from "@tallyproof/ditto";
import { facts, table } from "../terminal/table.js";
import { paragraphs } from "../terminal/text.js";
import { figure } from "./figures.js";
import { gatesView } from "./report.js";

function unprovenView({ unproven }: DittoRescore): string {
  if (unproven.length === 0) return "All of this score was recomputed from the two files.";
  const rows = unproven.map(({ part, status, factor, explanation }) => [
    part,
    status === "trusted" ? "taken on trust" : "needs --against",
    factor === undefined ? "-" : figure(factor),
    explanation,
  ]);
  return table(["Not recomputed", "Status", "Factor", "Why"], rows);
}

function scoreView(score: DittoRescore): string {
  const { composite, standardError, recomputedComposite, unproven } = score;
  const isCeiling = unproven.some(({ status }) => status === "missing");
  const estimate = `${figure(composite)} ± ${figure(standardError)}`;
  return facts([
    ["Tool mean", figure(score.toolMean)],
    ["Memory mean", figure(score.memoryMean)],
    ["All gates", figure(score.gate)],
    ...(unproven.length > 0 ? [["Recomputed", figure(recomputedComposite)] as const] : []),
    ["Composite", isCeiling ? `at most ${estimate}` : estimate],
  ]);
}

/** A recomputed Ditto score for a person, with what could not be recomputed. */
export function dittoScoreView(score: DittoRescore): string {
  const run = facts([
    [
      "Ditto run",
      `version ${score.benchVersion}, ${score.cases.length} cases, ${score.scope} scope`,
    ],
    ["Seed", score.seed],
    ["Rules", score.ruleset.id],
    ["Artifact", score.datasetHash ?? "not hashed"],
    ["Transcript", score.transcriptHash ?? "not hashed"],
  ]);
  return paragraphs(run, gatesView(score.gates), unprovenView(score), scoreView(score));
}
