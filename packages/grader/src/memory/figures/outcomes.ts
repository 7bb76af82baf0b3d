import { type Cue, cuesIn, type CueTable, cueTable } from "../../text/cues.js";
import type { Figure } from "../../text/figures.js";
import type { Passage } from "../../text/passage.js";
import { clauseOf } from "../../text/reach.js";
import { tokenAt } from "../../text/token.js";

export const OUTCOME_CUES: CueTable<string> = /* @__PURE__ */ cueTable("outcome", "word", {
  sum: `total, totals, totalling, totaling, altogether, all together, together, overall, combined,
    in all, sum, adds up, add up, all told`,
  remainder: `left, leaving, leaves, remaining, remains, remainder, outstanding, still, balance,
    difference, apart, gap, net`,
  consequence: "so, therefore, makes, making, comes to, came to, brings, bringing, giving, gives",
  answer: "equals, answer",
  none: "so far, or so",
});

const ASKED = /* @__PURE__ */ cueTable("asked", "word", {
  sum: "total, altogether, together, overall, combined, all, sum, add, both, many, count, often",
  remainder: `left, remaining, remains, outstanding, still, yet, owe, owes, balance, difference,
    apart, gap, between, more, less, cheaper, dearer`,
  none: "many dollars, many euros, many pounds",
});

/** How many words may part a cue from the figure after it, and from the one before it. */
const AHEAD = 8;
const BEHIND = 4;

/** The figure that a cue speaks of: "in total 5", "total: 5", "5 in total". */
function figureOf(
  passage: Passage,
  cue: Cue<string>,
  before?: Figure,
  after?: Figure,
): Figure | undefined {
  const text = passage.parsed;
  const own = clauseOf(text, cue.first);
  const canTrail = cue.meaning === "sum" || cue.meaning === "remainder";
  const trails =
    canTrail && before && before.last >= own.first && cue.first - before.last <= BEHIND;
  if (after === undefined || after.first - cue.last > AHEAD) return trails ? before : undefined;
  if (after.first <= own.last) return trails && after.first - cue.last > 2 ? before : after;
  if (trails) return before;
  const next = clauseOf(text, after.first);
  return next.first === own.last + 1 && next.link === "dash" ? after : undefined;
}

/** The figures that a text presents as the outcome of the working that the question calls for. */
export function outcomesIn(passage: Passage): ReadonlySet<Figure> {
  const { tokens, figures, question } = passage;
  const asked = new Set<string>(cuesIn(question.tokens, ASKED).map(({ meaning }) => meaning));
  asked.delete("none");
  const outcomes = new Set<Figure>();
  let next = 0;
  for (const cue of passage.cues(OUTCOME_CUES)) {
    while ((figures[next]?.first ?? Infinity) < cue.first) next++;
    const { meaning } = cue;
    const isAsked = meaning === "consequence" ? asked.size > 0 : asked.has(meaning);
    if (meaning === "none" || (!isAsked && meaning !== "answer")) continue;
    // An equals sign in brackets only converts: "3 weeks (= 21 days)".
    if (tokenAt(tokens, cue.first).gap.includes("(")) continue;
    const figure = figureOf(passage, cue, figures[next - 1], figures[next]);
    if (figure) outcomes.add(figure);
  }
  return outcomes;
}
