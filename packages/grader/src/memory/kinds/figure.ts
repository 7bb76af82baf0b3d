import type { AnswerKey } from "@tallyproof/core";
import { type Figure, isNear, isQuantity, isSameFigure, valueIn } from "../../text/figures.js";
import type { Passage } from "../../text/passage.js";
import { isAlone } from "../../text/prominence.js";
import type { Quantity } from "../../text/quantities.js";
import { clauseOf } from "../../text/reach.js";
import { readTarget } from "../../text/target.js";
import { isMarked, Mark, tokenAt, wordBefore } from "../../text/token.js";
import type { AnswerKind, Attempt } from "../attempt.js";
import { firstGuess, invalidKey, match, mismatch, notAsserted, quoted } from "../evidence.js";
import type { Credit } from "../pipeline.js";
import { askedUnit, type Stated, statedFigure } from "./stated-figure.js";

/** How far off a duration may be, as a share of the key. */
export interface DurationTolerance {
  /** When the key says "about". */
  readonly approximate: number;
  /** When the key is exact and the answer is in another unit. In the key's unit it must be exact. */
  readonly converted: number;
}

/** A measure in another unit is rounded: 5 km is "3.1 miles". */
const CONVERTED_MEASURE = 0.01;
const BOUND =
  /(?:^| )(?:(?<!no )(?:more|less|fewer) than|at least|at most|over|under|above|below)$/;

type Test = (given: Figure, passage: Passage) => boolean;

/** The neighbour that makes a range, a choice or a bare row of numbers with the stated figure. */
function rivalsOf(passage: Passage, { figure, index }: Stated): Figure[] {
  const text = passage.parsed;
  const { tokens } = text;
  const areRivals = (left: Figure, right: Figure): boolean => {
    const joint = tokenAt(tokens, left.last + 1);
    const between = right.first - left.last - 1;
    if (isMarked(tokenAt(tokens, left.first), Mark.former | Mark.negated)) return false;
    if (left.type !== right.type && left.type !== "number" && left.type !== "ordinal") return false;
    if (between === 0 && /^(?:-|\/| )$/.test(joint.gap))
      return left.type === right.type || joint.gap !== " ";
    if (between === 1 && joint.word === "to") return true;
    if (between === 1 && joint.word === "and" && wordBefore(tokens, left.first) === "between")
      return true;
    const [first, second] = [clauseOf(text, left.last), clauseOf(text, right.first)];
    if (second.first !== first.last + 1 || passage.scopeAt(right.first) !== "asserted")
      return false;
    if (second.link === "or") return true;
    const isRow =
      second.link !== "dash" && second.link !== "subordinate" && left.type === right.type;
    const sameFrame =
      first.topical === second.topical &&
      (between <= 1 || wordBefore(tokens, left.first) === wordBefore(tokens, right.first));
    return (
      isRow &&
      sameFrame &&
      first.topical <= 1 + between &&
      isAlone(text, left) &&
      isAlone(text, right) &&
      !isMarked(tokenAt(tokens, right.first), Mark.current)
    );
  };
  const [before, after] = [passage.figures[index - 1], passage.figures[index + 1]];
  return [
    ...(before && areRivals(before, figure) ? [before] : []),
    ...(after && areRivals(figure, after) ? [after] : []),
  ];
}

/** "More than 25" does not say 25. Of a duration, "just over 3 weeks" is near enough. */
function isBound({ tokens }: Passage, { first, type }: Figure): boolean {
  if (type !== "number" && type !== "money" && type !== "measure") return false;
  const words = [3, 2, 1].map((back) => tokenAt(tokens, first - back).word).join(" ");
  return wordBefore(tokens, first) !== "" && BOUND.test(words);
}

function judge(passage: Passage, stated: Stated, fits: Test, expected: string): Credit {
  const { figure } = stated;
  if (!fits(figure, passage)) return mismatch(passage, figure, expected);
  const stance = passage.stanceOf(figure);
  if (stance !== "asserted" && stance !== "hedged") return notAsserted(passage, figure, stance);
  // In "2-3 weeks" the first figure takes the unit of the second.
  const inUnit = (rival: Figure): Figure =>
    isQuantity(rival) && isQuantity(figure) && !rival.unit
      ? { ...figure, value: rival.value }
      : rival;
  const rivals = rivalsOf(passage, stated);
  const hedges =
    rivals.length > 0
      ? !rivals.every((rival) => fits(inUnit(rival), passage))
      : stance === "hedged" && passage.figures.length > 1;
  return hedges || isBound(passage, figure)
    ? notAsserted(passage, figure, "hedged")
    : match(passage, figure);
}

/** "You haven't had any" and "no tickets" say 0 without a figure. */
function zeroIn(passage: Passage): Credit | undefined {
  const { tokens } = passage.parsed;
  const first = tokens.findIndex(({ word }) => word === "no" || word === "not" || word === "never");
  if (first < 0) return undefined;
  return match(passage, { first, last: clauseOf(passage.parsed, first).last });
}

function acceptedWording(passage: Passage, { accept = [] }: AnswerKey): Credit | undefined {
  const ranges = accept
    .map((wording) => readTarget(wording))
    .flatMap((target) => (target.figure ? [] : passage.locate(target)));
  const range = ranges.find((found) => passage.stanceOf(found) === "asserted");
  return range && match(passage, range);
}

/** Grades a text on the one figure that it states. Nothing comes back if it states none. */
export function gradeFigure(
  passage: Passage,
  key: AnswerKey,
  wanted: Figure,
  test?: Test,
): Credit | undefined {
  const stated = statedFigure(passage, wanted);
  if (stated === undefined) {
    const isZero = isQuantity(wanted) && wanted.value === 0;
    return acceptedWording(passage, key) ?? (isZero ? zeroIn(passage) : undefined);
  }
  const fits: Test = (given) =>
    (test ? test(given, passage) : isExactly(wanted, given, passage)) ||
    (key.accept ?? []).some((wording) => {
      const { figure } = readTarget(wording);
      return figure !== undefined && isSameFigure(figure, given);
    });
  return judge(passage, stated, fits, key.expected);
}

function isExactly(wanted: Figure, given: Figure, { question }: Passage): boolean {
  if (!isQuantity(wanted) || !isQuantity(given) || !given.unit) return isSameFigure(wanted, given);
  const asked = askedUnit(question);
  const unit = wanted.unit ?? (asked?.type === given.type ? asked : undefined);
  const isConverted = unit !== undefined && unit !== given.unit && given.type === "measure";
  return isNear(wanted.value, valueIn(unit, given), isConverted ? CONVERTED_MEASURE : 0);
}

function gradeFields(attempt: Attempt, wanted: Figure, test?: Test): Credit {
  const { key } = attempt;
  const read = (passage: Passage): Credit | undefined => gradeFigure(passage, key, wanted, test);
  return firstGuess(attempt, read, `Gives no figure to compare with ${quoted(key.expected)}.`);
}

function wantedQuantity(key: AnswerKey, example: string): Quantity {
  const { figure } = readTarget(key.expected);
  if (figure && isQuantity(figure)) return figure;
  throw invalidKey(key, `cannot be read. Write it like ${example}`);
}

/** A count or a measure, exactly, in digits or in words. */
export const numberKind: AnswerKind = {
  id: "number@1",
  name: "number",
  grade: (attempt) => gradeFields(attempt, wantedQuantity(attempt.key, '"25" or "5 km"')),
};

/** An amount, to the cent, in the currency of the key or else of the question. */
export const moneyKind: AnswerKind = {
  id: "money@1",
  name: "money",
  grade: (attempt) =>
    gradeFields(attempt, { ...wantedQuantity(attempt.key, '"$1,200.50"'), type: "money" }),
};

/** A calendar date, as far as the key gives it. */
export const dateKind: AnswerKind = {
  id: "date@1",
  name: "date",
  grade(attempt) {
    const { figure } = readTarget(attempt.key.expected);
    if (figure?.type === "date") return gradeFields(attempt, figure);
    throw invalidKey(attempt.key, 'cannot be read. Write it like "2026-03-14" or "14 March"');
  },
};

/** A length of time, in any unit, within a tolerance. */
export function durationKind(tolerance: DurationTolerance): AnswerKind {
  return {
    id: "duration@1",
    name: "duration",
    params: { ...tolerance },
    grade(attempt) {
      const { figure: wanted, approximate } = readTarget(attempt.key.expected);
      if (wanted?.type !== "duration") {
        throw invalidKey(attempt.key, 'cannot be read. Write it like "3 days" or "about 6 months"');
      }
      return gradeFields(attempt, wanted, (given, { question }) => {
        if (!isQuantity(given)) return false;
        const unit = given.unit ?? askedUnit(question) ?? wanted.unit;
        const exact = unit === wanted.unit ? 0 : tolerance.converted;
        const value = valueIn(wanted.unit, { ...given, unit });
        return isNear(wanted.value, value, approximate ? tolerance.approximate : exact);
      });
    },
  };
}
