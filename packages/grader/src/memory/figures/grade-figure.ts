import type { AnswerKey } from "@tallyproof/core";
import { cuesIn, cueTable } from "../../text/cues.js";
import { type Figure, isNear, isQuantity, isSameFigure, valueIn } from "../../text/figures.js";
import type { Passage } from "../../text/passage.js";
import { isAlone } from "../../text/prominence.js";
import { usesWord } from "../../text/question.js";
import { clauseOf } from "../../text/reach.js";
import type { Stance } from "../../text/reading-types.js";
import type { Target } from "../../text/target.js";
import { isMarked, Mark, tokenAt, wordBefore } from "../../text/token.js";
import { match, mismatch, notAsserted } from "../evidence.js";
import type { Credit } from "../pipeline.js";
import { type Stated, statedFigure } from "./stated-figure.js";
import { askedUnit } from "./suitability.js";

/** Whether a figure is right. */
export type FigureTest = (given: Figure, passage: Passage) => boolean;

/** The steps of reading a figure in which versions differ. */
export interface FigureReader {
  pick(passage: Passage, wanted: Figure): Stated | undefined;
  isBound(passage: Passage, figure: Figure): boolean;
  /** Whether a figure in this scope is not given. Default: in any scope. */
  withholds?(passage: Passage, key: AnswerKey, scope: Stance): boolean;
}

/** A measure in another unit is rounded: 5 km is "3.1 miles". */
const CONVERTED_MEASURE = 0.01;
const BOUND =
  /(?:^| )(?:(?<!no )(?:more|less|fewer) than|at least|at most|over|under|above|below)$/;

const IN_DEBT = /* @__PURE__ */ cueTable("debt", "word", {
  negative: "overdrawn, in the red, in debt, in arrears",
});

/** "2-3", "2 to 3", "between 2 and 3", "2/3". */
function formRange({ tokens }: Passage, left: Figure, right: Figure): boolean {
  const { gap, word } = tokenAt(tokens, left.last + 1);
  const between = right.first - left.last - 1;
  if (between === 0) return gap === "-" || gap === "/" || (gap === " " && left.type === right.type);
  const isBetween = word === "and" && wordBefore(tokens, left.first) === "between";
  return between === 1 && (word === "to" || isBetween);
}

/** "2 or 3", "2, 3", "It is 2. It is 3." */
function formRow(passage: Passage, left: Figure, right: Figure): boolean {
  const text = passage.parsed;
  const { tokens } = text;
  const [first, second] = [clauseOf(text, left.last), clauseOf(text, right.first)];
  if (second.first !== first.last + 1 || passage.scopeAt(right.first) !== "asserted") return false;
  if (second.link === "or") return true;
  if (second.link === "dash" || second.link === "subordinate" || left.type !== right.type)
    return false;
  const isListed =
    right.first === second.first || (second.link === "and" && right.first === second.first + 1);
  const isRepeated = wordBefore(tokens, left.first) === wordBefore(tokens, right.first);
  const isUpdate = isMarked(tokenAt(tokens, right.first), Mark.current);
  const areBare = first.topical === second.topical && isAlone(text, left) && isAlone(text, right);
  return (isListed || (isRepeated && second.link === "start")) && areBare && !isUpdate;
}

function areRivals(passage: Passage, left: Figure | undefined, right: Figure | undefined): boolean {
  if (!left || !right) return false;
  if (isMarked(tokenAt(passage.tokens, left.first), Mark.former | Mark.negated)) return false;
  // The first of "8 or 9 June" and of "2-3 weeks" is bare.
  if (left.type !== right.type && left.type !== "number" && left.type !== "ordinal") return false;
  return formRange(passage, left, right) || formRow(passage, left, right);
}

/** "More than 25" does not say 25. Of a duration, "just over 3 weeks" is near enough. */
export function isBound({ tokens }: Passage, { first, type }: Figure): boolean {
  if (type !== "number" && type !== "money" && type !== "measure") return false;
  const words = [3, 2, 1].map((back) => tokenAt(tokens, first - back).word);
  return wordBefore(tokens, first) !== "" && BOUND.test(words.join(" "));
}

/** Whether a figure is one of several. "72 hours, or 3 days" is one answer given twice. */
function isOneOfSeveral(passage: Passage, { figure, index }: Stated, fits: FigureTest): boolean {
  const { figures } = passage;
  if (figures.length === 1) return false;
  const [before, after] = [figures[index - 1], figures[index + 1]];
  const rivals = [
    ...(before && areRivals(passage, before, figure) ? [before] : []),
    ...(after && areRivals(passage, figure, after) ? [after] : []),
  ];
  if (rivals.length === 0) return passage.stanceOf(figure) === "hedged";
  const withUnit = (rival: Figure): Figure =>
    rival.type === "number" && isQuantity(figure) ? { ...figure, value: rival.value } : rival;
  return !rivals.every((rival) => fits(withUnit(rival), passage));
}

export function isExactly(wanted: Figure, given: Figure, { question }: Passage): boolean {
  if (!isQuantity(wanted) || !isQuantity(given) || !given.unit) return isSameFigure(wanted, given);
  const asked = askedUnit(question);
  const unit = wanted.unit ?? (asked?.type === given.type ? asked : undefined);
  const isConverted = unit !== undefined && unit !== given.unit && given.type === "measure";
  return isNear(wanted.value, valueIn(unit, given), isConverted ? CONVERTED_MEASURE : 0);
}

/** "Not one" and "not a single one" give no figure but a denial. */
function isNotOne({ tokens }: Passage, figure: Figure): boolean {
  return (
    figure.type === "number" && figure.value === 1 && wordBefore(tokens, figure.first) === "not"
  );
}

/** "£50 overdrawn" and "overdrawn by £50" are a balance of −£50. */
function withWordedSign({ tokens, question }: Passage, figure: Figure): Figure {
  if (figure.type !== "money" || figure.value < 0) return figure;
  const isNegative = cuesIn(tokens, IN_DEBT).some(
    ({ first, last }) =>
      (first === figure.last + 1 && wordBefore(tokens, first) !== "") ||
      (last === figure.first - 2 && wordBefore(tokens, figure.first) === "by"),
  );
  return isNegative && usesWord(question, "balance") ? { ...figure, value: -figure.value } : figure;
}

/** An accepted wording, or for a key of 0 a denial: "You haven't had any". */
function gradeWithoutFigure(
  passage: Passage,
  wanted: Figure,
  accepted: readonly Target[],
): Credit | undefined {
  const worded = accepted
    .flatMap((target) => passage.locate(target))
    .find((range) => passage.stanceOf(range) === "asserted");
  if (worded) return match(passage, worded);
  if (!isQuantity(wanted) || wanted.value !== 0) return undefined;
  const first = passage.tokens.findIndex(({ word }) => /^(?:no|not|never|nothing)$/.test(word));
  return first < 0
    ? undefined
    : match(passage, { first, last: clauseOf(passage.parsed, first).last });
}

/** Grades a text on the one figure that it states. Nothing comes back if it states none. */
export function gradeFigure(
  passage: Passage,
  key: AnswerKey,
  wanted: Figure,
  test: FigureTest = (given) => isExactly(wanted, given, passage),
  reader: FigureReader = { pick: statedFigure, isBound },
): Credit | undefined {
  const accepted = key.accept?.map((wording) => passage.target(wording)) ?? [];
  const stated = reader.pick(passage, wanted);
  if (stated === undefined || isNotOne(passage, stated.figure)) {
    return gradeWithoutFigure(passage, wanted, accepted);
  }

  const fits: FigureTest = (given) =>
    test(given, passage) || accepted.some(({ figure }) => figure && isSameFigure(figure, given));
  const { figure } = stated;
  if (!fits(withWordedSign(passage, figure), passage))
    return mismatch(passage, figure, key.expected);
  const scope = passage.scopeAt(figure.first);
  if (scope !== "asserted" && reader.withholds?.(passage, key, scope) !== false)
    return notAsserted(passage, figure, scope);
  const isHedged = isOneOfSeveral(passage, stated, fits) || reader.isBound(passage, figure);
  return isHedged ? notAsserted(passage, figure, "hedged") : match(passage, figure);
}
