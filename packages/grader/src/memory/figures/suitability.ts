import { type Figure, isQuantity } from "../../text/figures.js";
import { isRate, type Quantity } from "../../text/quantities.js";
import { type Question, usesWord } from "../../text/question.js";
import type { Parsed } from "../../text/reach.js";
import {
  isMarked,
  isNovel,
  Mark,
  Pause,
  type Token,
  tokenAt,
  wordBefore,
  wordRunningOn,
} from "../../text/token.js";
import { type Unit, unitOf } from "../../text/units.js";
import { wordSet } from "../../text/word-list.js";

/** How well the form of a figure suits the question. */
export type Suitability = "full" | "fallback" | "none";

/** A number after one of these names something and counts nothing: "seat 80". */
const LABELS = /* @__PURE__ */ wordSet(`
  seat row room flat apartment gate platform floor level page chapter route bus line table unit
  number no size age aged version model week day grade track terminal step option item invoice`);
const BEFORE_ASKED_UNIT = /* @__PURE__ */ wordSet("many in of what");
/** With one of these after it, a duration is an age or a point in time. */
const NOT_A_LENGTH = /* @__PURE__ */ wordSet("ago old back");

/** The unit that the question wants its answer in: "How many days", "in euros". */
export function askedUnit({ tokens }: Question): Unit | undefined {
  for (let index = 1; index < tokens.length; index++) {
    const isAsked = BEFORE_ASKED_UNIT.has(tokenAt(tokens, index - 1).word);
    const unit = isAsked ? unitOf(tokenAt(tokens, index).word) : undefined;
    if (unit) return unit;
  }
  return undefined;
}

export function looksLikeYear({ type, value, first, last }: Quantity): boolean {
  return type === "number" && first === last && value >= 1900 && value < 2100;
}

function isLabel(tokens: readonly Token[], { first, last }: Quantity): boolean {
  const before = tokenAt(tokens, first - 1);
  if (wordRunningOn(tokens, last + 1) === "of" && before.word === "the") return true;
  if (wordBefore(tokens, first) === "" || !isNovel(before)) return false;
  return LABELS.has(before.word) || (before.capital && before.pause < Pause.dash);
}

function ofBareNumber(
  { tokens, question }: Parsed,
  wanted: Quantity,
  given: Quantity,
): Suitability {
  const next = tokenAt(tokens, given.last + 1);
  const countsSomething = next.pause <= Pause.space && next.roles === 0;
  const isYear = looksLikeYear(given) && !countsSomething && tokens.length > 1;
  if (isYear && !looksLikeYear(wanted) && wordBefore(tokens, given.first) !== "is") return "none";
  if (isLabel(tokens, given)) {
    return wanted.type === "number" && !usesWord(question, "many") ? "fallback" : "none";
  }
  return wanted.type === "number" || wanted.type === "measure" ? "full" : "fallback";
}

/** A key with no unit may be answered with one: "Seven days", "87%". */
function ofUnitForNumber({ tokens, question }: Parsed, given: Quantity): Suitability {
  const asked = askedUnit(question);
  if (asked) return asked.type === given.type || asked.name === "pound" ? "full" : "none";
  if (isMarked(tokenAt(tokens, given.last), Mark.topical)) return "full";
  if (usesWord(question, "many") || usesWord(question, "often")) return "none";
  const isAge = wordRunningOn(tokens, given.last + 1) === "old";
  return given.type === "duration" && !isAge ? "fallback" : "full";
}

function ofDuration({ tokens, question }: Parsed, given: Quantity): Suitability {
  const next = wordRunningOn(tokens, given.last + 1);
  const isOther = NOT_A_LENGTH.has(next) && !usesWord(question, next);
  return isOther || isRate(tokens, given.last) ? "fallback" : "full";
}

/** Whether `given` is the sort of figure that could answer, whatever its value. */
export function suitability(text: Parsed, wanted: Figure, given: Figure): Suitability {
  if (!isQuantity(wanted)) return given.type === wanted.type ? "full" : "none";
  if (!isQuantity(given)) {
    const givesYear = given.type === "date" && given.year !== undefined;
    return givesYear && looksLikeYear(wanted) ? "fallback" : "none";
  }
  if (given.type === "ordinal") return wanted.type === "number" ? "fallback" : "none";
  if (given.unit === undefined) return ofBareNumber(text, wanted, given);
  if (wanted.type === "number") return ofUnitForNumber(text, given);
  if (given.type !== wanted.type) return "none";
  return given.type === "duration" ? ofDuration(text, given) : "full";
}
