import { type DateFigure, monthAt } from "../text/calendar.js";
import { type Figure, figureAt } from "../text/figures.js";
import { Role } from "../text/lexicon.js";
import { hasMinus } from "../text/quantities.js";
import { Pause, plays, type Token, tokenAt, wordRunningOn } from "../text/token.js";
import { unitOf } from "../text/units.js";

/** `2e3`, `1.5E-4`. */
function scientificAt(tokens: readonly Token[], first: number): Figure | undefined {
  const whole = tokenAt(tokens, first);
  const hasPoint = tokenAt(tokens, first + 1).gap === ".";
  const at = hasPoint ? first + 2 : first + 1;
  const letter = tokenAt(tokens, at);
  if (letter.gap !== "" || !/^e\+?$/.test(letter.word) || whole.pause <= Pause.joint)
    return undefined;
  const power = tokenAt(tokens, at + 1);
  const standsAlone = tokenAt(tokens, at + 2).pause > Pause.joint;
  if (!power.digits || power.word.length > 2 || !/^-?$/.test(power.gap) || !standsAlone)
    return undefined;
  const decimals = hasPoint ? tokenAt(tokens, first + 1).word : "0";
  const size = Number(`${whole.word}.${decimals}e${power.gap}${power.word}`);
  if (Number.isNaN(size)) return undefined;
  const value = hasMinus(tokens, first) ? -size : size;
  return { type: "number", first, last: at + 1, value, unit: undefined };
}

/** A date with the year that follows it, if that is before 1900. */
function withEarlyYear(tokens: readonly Token[], date: DateFigure): DateFigure | undefined {
  const last = wordRunningOn(tokens, date.last + 1) === "of" ? date.last + 2 : date.last + 1;
  const { word, digits, pause } = tokenAt(tokens, last);
  if (!digits || pause > Pause.comma || !/^(?:1[0-8]|[1-9])\d\d$/.test(word)) return undefined;
  // "In March 1500 people came" counts people.
  const next = tokenAt(tokens, last + 1);
  const counts = next.pause <= Pause.space && !plays(next, Role.filler) && !next.capital;
  const isYear = !counts || (date.day !== undefined && word.length === 4 && !unitOf(next.word));
  return isYear ? { ...date, last, year: Number(word) } : undefined;
}

/** The figure at `first`, as version 1 reads it, but for powers of ten and years before 1900. */
export function widerFigureAt(tokens: readonly Token[], first: number): Figure | undefined {
  const token = tokenAt(tokens, first);
  const figure =
    (token.digits ? scientificAt(tokens, first) : undefined) ?? figureAt(tokens, first);
  if (figure?.type === "date" && figure.year === undefined) {
    return withEarlyYear(tokens, figure) ?? figure;
  }
  const month = figure || !tokenAt(tokens, first + 1).digits ? undefined : monthAt(tokens, first);
  if (month === undefined) return figure;
  const bare = { first, last: first, year: undefined, month, day: undefined, ambiguous: false };
  return withEarlyYear(tokens, { type: "date", ...bare });
}
