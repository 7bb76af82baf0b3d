import { calendarWords, dateAt, type DateFigure, timeAt, type TimeFigure } from "./calendar.js";
import { numberWords } from "./numerals.js";
import { type Quantity, quantityAt, quantityWords } from "./quantities.js";
import { type Token, tokenAt, wordBefore } from "./token.js";
import { CENT, type Unit } from "./units.js";

/** Anything that is read by its value and not by its spelling. */
export type Figure = Quantity | DateFigure | TimeFigure;

const MINUTES_IN_HALF_A_DAY = 720;

/** What each word can start. Most start nothing, and cost one look-up. */
const STARTS = /* @__PURE__ */ starts();

function starts(): ReadonlyMap<string, "quantity" | "any"> {
  const all = new Map<string, "quantity" | "any">();
  for (const word of quantityWords()) all.set(word, "quantity");
  for (const word of [...numberWords(), ...calendarWords()]) all.set(word, "any");
  return all;
}

export function isQuantity(figure: Figure): figure is Quantity {
  return figure.type !== "date" && figure.type !== "time";
}

export function figureAt(tokens: readonly Token[], index: number): Figure | undefined {
  const { word, digits } = tokenAt(tokens, index);
  const canStart = digits ? "any" : STARTS.get(word);
  if (canStart === undefined) return undefined;
  if (canStart === "quantity") return quantityAt(tokens, index);
  return dateAt(tokens, index) ?? timeAt(tokens, index) ?? quantityAt(tokens, index);
}

/** The "a month" of "$1,200 a month" and of "three times a month" is no duration. */
function isPeriod(tokens: readonly Token[], figure: Figure, previous: Figure | undefined): boolean {
  const { word } = tokenAt(tokens, figure.first);
  if (figure.type !== "duration" || (word !== "a" && word !== "an")) return false;
  const before = wordBefore(tokens, figure.first);
  if (before === "" || previous === undefined) return false;
  const distance = figure.first - previous.last;
  return distance === 1 || (distance === 2 && tokenAt(tokens, figure.first - 1).roles === 0);
}

/** Every number, amount, duration, date and time of day in a text, in order. */
export function figuresIn(tokens: readonly Token[], read = figureAt): Figure[] {
  const figures: Figure[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const figure = read(tokens, index);
    if (figure === undefined) continue;
    if (!isPeriod(tokens, figure, figures.at(-1))) figures.push(figure);
    index = figure.last;
  }
  return figures;
}

/** A quantity in another unit, if it measures the same thing. A bare number is taken as it is. */
export function valueIn(unit: Unit | undefined, given: Quantity): number | undefined {
  if (given.unit === undefined || given.unit === unit) return given.value;
  if (given.unit === CENT && (unit === undefined || unit.type === "money"))
    return given.value / 100;
  if (unit === undefined) return given.value;
  if (given.unit.dimension !== unit.dimension) return undefined;
  return (given.value * given.unit.size) / unit.size;
}

/** Whether `given` is within `tolerance` of `wanted`, as a share of it. */
export function isNear(wanted: number, given: number | undefined, tolerance = 0): boolean {
  const slack = Math.abs(wanted) * (tolerance + 1e-12);
  return given !== undefined && Math.abs(given - wanted) <= slack;
}

function isSameDate(wanted: DateFigure, given: DateFigure): boolean {
  // A day and a month pin a date well enough; a month alone needs its year.
  const yearless =
    wanted.year === undefined || (given.year === undefined && wanted.day !== undefined);
  if (!yearless && wanted.year !== given.year) return false;
  const fits = (month: number | undefined, day: number | undefined): boolean =>
    month === wanted.month && (wanted.day === undefined || day === wanted.day);
  return fits(given.month, given.day) || (given.ambiguous && fits(given.day, given.month));
}

function isSameTime(wanted: TimeFigure, given: TimeFigure): boolean {
  const apart = Math.abs(wanted.minutes - given.minutes);
  return apart === 0 || (apart === MINUTES_IN_HALF_A_DAY && (wanted.ambiguous || given.ambiguous));
}

/** Whether `given` says exactly what `wanted` says, in whatever notation or unit. */
export function isSameFigure(wanted: Figure, given: Figure): boolean {
  if (wanted.type === "date") return given.type === "date" && isSameDate(wanted, given);
  if (wanted.type === "time") return given.type === "time" && isSameTime(wanted, given);
  if (given.type === "date") return wanted.type === "number" && given.year === wanted.value;
  return given.type !== "time" && isNear(wanted.value, valueIn(wanted.unit, given));
}
