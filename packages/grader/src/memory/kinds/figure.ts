import { type Figure, isNear, isQuantity, valueIn } from "../../text/figures.js";
import type { Passage } from "../../text/passage.js";
import type { Quantity } from "../../text/quantities.js";
import type { AnswerKind, Attempt } from "../attempt.js";
import { answerOf, firstGuess, invalidKey, quoted } from "../evidence.js";
import { type FigureTest, gradeFigure } from "../figures/grade-figure.js";
import { askedUnit } from "../figures/suitability.js";
import type { Credit } from "../pipeline.js";

/** How far off a duration may be, as a share of the key. */
export interface DurationTolerance {
  /** When the key says "about". */
  readonly approximate: number;
  /** When the key is exact and the answer is in another unit. In the key's unit it must be exact. */
  readonly converted: number;
}

function gradeFields(attempt: Attempt, wanted: Figure, test?: FigureTest): Credit {
  const { key } = attempt;
  const read = (passage: Passage): Credit | undefined => gradeFigure(passage, key, wanted, test);
  return firstGuess(attempt, read, `Gives no figure to compare with ${quoted(key.expected)}.`);
}

function wantedQuantity(attempt: Attempt, example: string): Quantity {
  const { key } = attempt;
  const { figure } = answerOf(attempt).target(key.expected);
  if (figure && isQuantity(figure)) return figure;
  throw invalidKey(key, `cannot be read. Write it like ${example}`);
}

/** A count or a measure, exactly, in digits or in words. */
export const numberKind: AnswerKind = {
  id: "number@1",
  name: "number",
  grade: (attempt) => gradeFields(attempt, wantedQuantity(attempt, '"25" or "5 km"')),
};

/** An amount, to the cent, in the currency of the key or else of the question. */
export const moneyKind: AnswerKind = {
  id: "money@1",
  name: "money",
  grade: (attempt) =>
    gradeFields(attempt, { ...wantedQuantity(attempt, '"$1,200.50"'), type: "money" }),
};

/** A calendar date, as far as the key gives it. */
export const dateKind: AnswerKind = {
  id: "date@1",
  name: "date",
  grade(attempt) {
    const { figure } = answerOf(attempt).target(attempt.key.expected);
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
      const { figure: wanted, approximate } = answerOf(attempt).target(attempt.key.expected);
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
