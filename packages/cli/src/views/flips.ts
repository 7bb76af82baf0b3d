import type { ShownFlip } from "@tallyproof/study";
import type { StoredComparison } from "../compare/rulesets.js";
import { table } from "../terminal/table.js";
import { paragraphs, plural } from "../terminal/text.js";
import { exchangeView } from "./exchange.js";
import { figure, FIGURES, signed } from "./figures.js";

function flipView(flip: ShownFlip, comparison: StoredComparison): string {
  const { type, caseId, family, seed, before, after } = flip;
  const isTextMatching = comparison.textMatchingZeros?.includes(caseId);
  const direction = after.score > before.score ? "Up" : "Down";
  const where = comparison.runs > 1 ? `${family}, seed ${seed}` : family;
  const heading = `${isTextMatching ? "Zero from text matching" : direction}: ${type} case ${caseId} (${where})`;
  return exchangeView(heading, flip, [
    [comparison.before.ruleset.id, before],
    [comparison.after.ruleset.id, after],
  ]);
}

function summaryView({ flips, compared, runs, textMatchingZeros }: StoredComparison): string {
  const up = flips.filter(({ before, after }) => after.score > before.score).length;
  const over = runs > 1 ? ` in ${runs} runs` : "";
  const counts = `Flipped: ${flips.length} of ${plural(compared, "verdict")}${over}, ${up} up and ${flips.length - up} down.`;
  if (!textMatchingZeros) return counts;
  return [
    counts,
    `Ditto's text matching gave ${plural(textMatchingZeros.length, "zero")} to answers that our rules accept.`,
    "The subnet pays by Ditto's verdicts, and its gates and formulas differ from ours too.",
  ].join("\n");
}

/** Each verdict that flipped between two rulesets, and then the totals. */
export function flipsView(comparison: StoredComparison): string {
  const { before, after, flips, causes } = comparison;
  const names = [before.ruleset.id, after.ruleset.id];
  return paragraphs(
    flips.map((flip) => flipView(flip, comparison)).join("\n\n"),
    causes.length > 0 &&
      table(
        ["Type", "Score", ...names, "Cases"],
        causes.map((cause) => [
          cause.type,
          cause.direction,
          cause.before,
          cause.after,
          cause.cases,
        ]),
      ),
    table(
      ["", ...names, "Change"],
      FIGURES.map(([name, label]) => [
        label,
        figure(before[name]),
        figure(after[name]),
        signed(after[name] - before[name]),
      ]),
    ),
    summaryView(comparison),
  );
}
