import type { AnswerKey } from "@tallyproof/core";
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

function wantedQuantity(attempt: Attempt, example: string): Quantity {
  const { key } = attempt;
  const { figure } = answerOf(attempt).target(key.expected);
  if (figure && isQuantity(figure)) return figure;
  throw invalidKey(key, `cannot be read. Write it like ${example}`);
}

function wantedDate(attempt: Attempt): Figure {
  const { figure } = answerOf(attempt).target(attempt.key.expected);
  if (figure?.type === "date") return figure;
  throw invalidKey(attempt.key, 'cannot be read. Write it like "2026-03-14" or "14 March"');
}

function wantedDuration(attempt: Attempt, tolerance: DurationTolerance): [Figure, FigureTest] {
  const { figure: wanted, approximate } = answerOf(attempt).target(attempt.key.expected);
  if (wanted?.type !== "duration") {
    throw invalidKey(attempt.key, 'cannot be read. Write it like "3 days" or "about 6 months"');
  }
  const test: FigureTest = (given, { question }) => {
    if (!isQuantity(given)) return false;
    const unit = given.unit ?? askedUnit(question) ?? wanted.unit;
    const exact = unit === wanted.unit ? 0 : tolerance.converted;
    const value = valueIn(wanted.unit, { ...given, unit });
    return isNear(wanted.value, value, approximate ? tolerance.approximate : exact);
  };
  return [wanted, test];
}

/**
 * The kinds whose answer is one figure: an exact count or measure, an amount to the cent, a length
 * of time within a tolerance, and a date as far as the key gives it.
 */
export function figureKinds(
  tolerance: DurationTolerance,
  grade: (
    passage: Passage,
    key: AnswerKey,
    wanted: Figure,
    test?: FigureTest,
  ) => Credit | undefined = gradeFigure,
): AnswerKind[] {
  const kind = (name: string, want: (attempt: Attempt) => [Figure, FigureTest?]): AnswerKind => ({
    id: `${name}@1`,
    name,
    grade(attempt) {
      const { key } = attempt;
      const [wanted, test] = want(attempt);
      const read = (passage: Passage): Credit | undefined => grade(passage, key, wanted, test);
      return firstGuess(attempt, read, `Gives no figure to compare with ${quoted(key.expected)}.`);
    },
  });
  return [
    kind("number", (attempt) => [wantedQuantity(attempt, '"25" or "5 km"')]),
    kind("money", (attempt) => [{ ...wantedQuantity(attempt, '"$1,200.50"'), type: "money" }]),
    {
      ...kind("duration", (attempt) => wantedDuration(attempt, tolerance)),
      params: { ...tolerance },
    },
    kind("date", (attempt) => [wantedDate(attempt)]),
  ];
}
