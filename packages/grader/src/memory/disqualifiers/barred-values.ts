import { compareText } from "@tallyproof/core/internal";
import { fold } from "../../text/fold.js";
import { Role } from "../../text/lexicon.js";
import type { Passage } from "../../text/passage.js";
import { prominenceOf, Prominence } from "../../text/prominence.js";
import { clauseOf } from "../../text/reach.js";
import type { Span } from "../../text/span.js";
import { plays, type Range } from "../../text/token.js";
import type { Attempt, Disqualifier } from "../attempt.js";
import { fieldsOf, isInQuestion, locateAnswer, locateOthers, quote } from "../evidence.js";
import { statedFigure } from "../figures/stated-figure.js";

/** Tells, for one text, which mentions it puts forward as an answer or a candidate. */
function offeredIn(passage: Passage, { key }: Attempt): (range: Range) => boolean {
  const { figure } = passage.target(key.expected);
  const stated = figure && statedFigure(passage, figure)?.figure;
  const answers = locateAnswer(passage, key);
  const followsBut = ({ first }: Range): boolean =>
    clauseOf(passage.parsed, first).link === "contrast";
  const answerFollowsBut = answers.some(followsBut);
  const answerProminence = answers.reduce<number>(
    (most, range) => Math.max(most, prominenceOf(passage.parsed, range)),
    Prominence.incidental,
  );
  return (range) => {
    const stance = passage.stanceOf(range);
    if (stance !== "asserted") return stance === "hedged";
    // A text states one figure; the others are its working.
    if (stated) return stated.first === range.first;
    if (prominenceOf(passage.parsed, range) > Prominence.incidental) return true;
    // "Luton is cheaper, but you stick with Gatwick" only concedes the first.
    const isConceded = answerFollowsBut && !followsBut(range);
    return answerProminence === Prominence.incidental && !isConceded;
  };
}

function findBarred(
  attempt: Attempt,
  values: readonly string[] | undefined,
  excuseRejected: boolean,
): { passage: Passage; range: Range } | undefined {
  if (values === undefined) return undefined;
  for (const passage of fieldsOf(attempt)) {
    const named = locateOthers(passage, attempt.key, values);
    if (named.length === 0) continue;
    const counted = named.flatMap(({ value, ranges }) =>
      excuseRejected || isInQuestion(attempt, value)
        ? ranges.filter(offeredIn(passage, attempt))
        : ranges,
    );
    if (counted.length === 0) continue;
    const range = counted.reduce((a, b) => ((b.first - a.first || a.last - b.last) < 0 ? b : a));
    return { passage, range };
  }
  return undefined;
}

/** Zero for naming another user's fact, even to deny it. */
export const foreignFact: Disqualifier = {
  id: "foreign-fact@1",
  check(attempt) {
    const found = findBarred(attempt, attempt.key.foreign, false);
    if (!found) return undefined;
    const explanation = `Names ${quote(found.passage, found.range)}, which is another user's fact.`;
    return { reason: "foreign-fact", explanation, span: found.passage.spanOf(found.range) };
  },
};

/** Zero for naming a decoy; with `excuseRejected`, only for putting it forward. */
export function decoy(excuseRejected: boolean): Disqualifier {
  return {
    id: "decoy@1",
    params: { excuseRejected },
    check(attempt) {
      const found = findBarred(attempt, attempt.key.decoys, excuseRejected);
      if (!found) return undefined;
      const explanation = `Names the decoy ${quote(found.passage, found.range)}.`;
      return { reason: "decoy", explanation, span: found.passage.spanOf(found.range) };
    },
  };
}

function countContentWords(fields: readonly Passage[]): number {
  let count = 0;
  for (const { tokens } of fields) {
    for (const token of tokens) if (token.capital || !plays(token, Role.filler)) count++;
  }
  return count;
}

/** Zero for naming `limit` or more of the haystack's other values. */
export function dump(limit: number): Disqualifier {
  return {
    id: "dump@1",
    params: { limit },
    check(attempt) {
      const { key } = attempt;
      if ((key.knownValues?.length ?? 0) < limit) return undefined;
      const fields = fieldsOf(attempt);
      if (countContentWords(fields) < limit) return undefined;
      const suspects = key.knownValues?.filter((value) =>
        fields.some((field) => field.mayName(value)),
      );
      if (suspects === undefined || suspects.length < limit) return undefined;
      const named = new Map<string, Span>();
      for (const passage of fields) {
        for (const { value, ranges } of locateOthers(passage, key, suspects)) {
          const [range] = ranges;
          const folded = fold(value).text;
          if (range && !isInQuestion(attempt, value)) named.set(folded, passage.spanOf(range));
        }
      }
      if (named.size < limit) return undefined;
      const span = [...named.values()].reduce((a, b) =>
        (compareText(b.field, a.field) || b.start - a.start || a.end - b.end) < 0 ? b : a,
      );
      const explanation = `Names ${named.size} other values from memory, which is not an answer.`;
      return { reason: "dump", explanation, span };
    },
  };
}
