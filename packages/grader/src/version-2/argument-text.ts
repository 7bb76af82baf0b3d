import { grammarOf } from "../text/english-1.js";
import type { Passage } from "../text/passage.js";
import { isNovel, type Range, tokenAt, wordBefore } from "../text/token.js";
import { coverage } from "../memory/evidence.js";
import { isInRow } from "../memory/statements/rivals.js";
import type { ToolAttempt } from "../tools/attempt.js";

/** The words of `x < 5` and of `x > 5` are the same, and so are those of `2+3` and `2*3`. */
const FORMULA = /[<>=*^|]|[\w)] ?\+ ?[\w(]|\d ?[/%] ?\d|\d - \d|&&/;
const CONTINUES_FORMULA = /[\w<>=!+*/^%-]/;
const SETS_ASIDE = /^(?:not|never|no|than|except|excluding|without|but)$/;

/** Most arguments have none of these, and need no reading. */
const MAY_DISOWN =
  /[,/~\n]|\b(?:or|and|than|instead|not?|never|except|excluding|without|but|maybe|perhaps|possibly)\b|n['’]t/i;

/** `5-3` may be a range or a code. It is a formula beside a text that has it with any operator. */
export function isFormula(value: string, text: string): boolean {
  if (value.includes("://") || value.includes("@")) return false;
  if (FORMULA.test(value)) return true;
  if (!/\d-|-\d/.test(value)) return false;
  const mayBeDate = /^\d+-\d+-\d+$/.test(value);
  return holdsFormula(text.replace(mayBeDate ? /[+*^<>]/g : /[+*^<>/]/g, "-"), value);
}

/** Whether a text holds a formula sign for sign, spaces aside, and not as part of a longer one. */
export function holdsFormula(text: string, formula: string): boolean {
  const tight = (code: string): string => code.replace(/\s+/g, " ").replace(/ ?([^\w ]) ?/g, "$1");
  const [code, wanted] = [tight(text), tight(formula).trim()];
  for (let at = code.indexOf(wanted); at >= 0; at = code.indexOf(wanted, at + 1)) {
    const before = code.slice(Math.max(0, at - 2), at);
    const after = code.slice(at + wanted.length, at + wanted.length + 2);
    const isAssigned = /^\w=$/.test(before);
    const opens = isAssigned || !CONTINUES_FORMULA.test(before.slice(-1));
    if (opens && !CONTINUES_FORMULA.test(after.charAt(0)) && !/^\.\d/.test(after)) return true;
  }
  return false;
}

export function readArgument({ memoryRules }: ToolAttempt, text: string): Passage {
  return grammarOf(memoryRules.english).read(text, "text", "");
}

/**
 * "Mallory, not Alice" and "Alice or Bob". A denial that stands further off is part of a message:
 * "I can't find the thermos" is still about the thermos.
 */
function isUndercut(passage: Passage, range: Range): boolean {
  const stance = passage.stanceOf(range);
  if (stance !== "negated") return stance === "hedged";
  const { tokens } = passage;
  const first = /^(?:the|an?|to|of|for)$/.test(wordBefore(tokens, range.first))
    ? range.first - 1
    : range.first;
  const before = wordBefore(tokens, first);
  return (
    SETS_ASIDE.test(before) || before === "instead" || tokenAt(tokens, first).gap.includes("~~")
  );
}

/** "Alice, Bob, Carol": nothing but candidates. */
function isBareRow(passage: Passage, range: Range, ranges: readonly Range[]): boolean {
  const isBare = passage.parsed.tokens.every((token) => isNovel(token) || token.word === "and");
  const covered = coverage(passage, ranges);
  const isName = tokenAt(passage.tokens, range.first).capital;
  return isBare && isName && isInRow({ passage, range, covered, isName });
}

/** Whether a text names a value only to deny it or as one guess of several, unlike the request. */
export function isDisowned(attempt: ToolAttempt, text: string, value: string): boolean {
  if (!MAY_DISOWN.test(text)) return false;
  const passage = readArgument(attempt, text);
  const ranges = passage.locate(passage.target(value));
  if (ranges.length === 0) return false;
  if (!ranges.every((range) => isUndercut(passage, range) || isBareRow(passage, range, ranges))) {
    return false;
  }
  const request = readArgument(attempt, attempt.toolCase.prompt);
  const asked = request.locate(request.target(value));
  // "Turn off the calendar" may become "no calendar", and "on Oslo and Bern" may stay a pair.
  const turnsOff = /\b(?:off|disable|remove|stop|exclude)\b/i.test(request.text);
  const isCompany = (range: Range): boolean =>
    isUndercut(request, range) ||
    isInRow({ passage: request, range, covered: coverage(request, asked), isName: true });
  return !asked.some((range) => turnsOff || isCompany(range));
}
