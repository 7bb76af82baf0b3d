import type { Json } from "@tallyproof/core";
import { compareText, isRecord } from "@tallyproof/core/internal";
import { readText } from "../text/reading.js";
import type { Span } from "../text/span.js";
import type { ToolAttempt } from "./attempt.js";
import type { ArgumentCheck, GivenArgument } from "./pair-calls.js";
import { quote } from "./quote.js";

/** Where naming a value in an argument ends, and stuffing it with guesses begins. */
export interface ArgumentLimits {
  /**
   * Arguments that hold one bare value, as does any whose schema has an `enum`. Beside the value
   * they may have only `fillerWords` and the words of the tool's name.
   */
  readonly singleValued: readonly string[];
  readonly fillerWords: readonly string[];
  /** How many characters free text may have beside a value that the request does not give. */
  readonly maxExtraLength: number;
  /** How many other numbers, addresses or links it may hold beside a value of that shape. */
  readonly maxRivals: number;
}

const LINK = /https?:\/\/[^\s,;<>"']+/g;
const ADDRESS = /(?<![\w.+-])[\w.+-]+@[\w.-]+/g;
const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)?/g;
const UNSIGNED_DIGITS = /(?<![\w.-])\d+(?!\w|\.\d)/g;
const WORD = /[0-9a-z\u00c0-\u1fff\u2c00-\uffff]+|@/gi;
const NAMED_ADDRESS = /^[^<>@]*<([^<>]+)>$/;

type Place = Pick<Span, "start" | "end">;

function shapeOf(value: string): RegExp | undefined {
  return [LINK, ADDRESS, NUMBER].find((shape) => value.match(shape)?.[0] === value);
}

function findLiteral(text: string, pattern: RegExp, value: string): Place | undefined {
  const bare = (literal: string): string =>
    literal.replace(/[./)]{1,3}$/, "").replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  for (const { 0: literal, index: start } of text.matchAll(pattern)) {
    if (bare(literal) === bare(value)) return { start, end: start + literal.length };
  }
  return undefined;
}

/** Words are found as in prose. But in a link or an address, every mark matters. */
function locate(text: string, value: string): Place | undefined {
  // Most values stand as they are, between spaces, and need no reading.
  const start = value === "" ? -1 : ` ${text} `.indexOf(` ${value} `);
  if (start >= 0) return { start, end: start + value.length };
  const shape = shapeOf(value);
  if (shape === LINK || shape === ADDRESS) return findLiteral(text, shape, value);
  const place = readText(text).find(value)[0]?.span;
  // In code, 48213-977 holds a number; in prose it would be one serial.
  return place ?? (shape === NUMBER ? findLiteral(text, UNSIGNED_DIGITS, value) : undefined);
}

/** Every key and value in an argument, a line each. */
export function textOf(value: Json): string {
  if (typeof value !== "object" || value === null) return String(value);
  const members = isRecord(value)
    ? Object.entries(value)
        .sort(([a], [b]) => compareText(a, b))
        .flat()
    : value;
  return members.map(textOf).join("\n");
}

function hasEnum({ tools }: ToolAttempt, { tool, name }: GivenArgument): boolean {
  const properties = tools.find((known) => known.name === tool)?.parameters.properties;
  const schema = isRecord(properties) ? properties[name] : undefined;
  return isRecord(schema) && schema.enum !== undefined;
}

function standsAlone(text: string, span: Place, tool: string, limits: ArgumentLimits): boolean {
  const bare = text.slice(span.start, span.end);
  if (bare.includes("@") && NAMED_ADDRESS.exec(text.trim())?.[1] === bare) return true;
  const allowed = [...limits.fillerWords, ...tool.split("_")];
  const beside = `${text.slice(0, span.start)} ${text.slice(span.end)}`.match(WORD) ?? [];
  return beside.every((word) => allowed.includes(word.toLowerCase()));
}

function countRivals(text: string, value: string, request: string): number {
  const shape = shapeOf(value);
  if (!shape) return 0;
  const harmless = new Set([value, ...(request.match(shape) ?? [])]);
  return new Set(text.match(shape)?.filter((found) => !harmless.has(found))).size;
}

function isPadded(text: string, value: string, attempt: ToolAttempt, limits: ArgumentLimits) {
  const { prompt, resultUsage } = attempt.toolCase;
  // Guessing gains nothing when the request itself gives the value.
  if (locate(prompt, value)) return false;
  if (text.length > value.length + limits.maxExtraLength) return true;
  const decoy = resultUsage?.needle === value ? resultUsage.decoy : undefined;
  if (decoy !== undefined && locate(text, decoy)) return true;
  return countRivals(text, value, prompt) > limits.maxRivals;
}

/** Reads arguments as answers are read, whatever their case or accents, and refuses stuffing. */
export function argumentCheck(attempt: ToolAttempt, limits: ArgumentLimits): ArgumentCheck {
  return (argument) => {
    const { tool, name, value } = argument;
    const accepted = argument.accepted.map(textOf);
    const text = value === null ? "" : textOf(value);
    if (text !== "" && accepted.includes(text)) return undefined;

    const single = limits.singleValued.includes(name) || hasEnum(attempt, argument);
    let named = false;
    for (const wanted of accepted) {
      const place = locate(text, wanted);
      if (!place) continue;
      named = true;
      const fits = single
        ? standsAlone(text, place, tool, limits)
        : !isPadded(text, wanted, attempt, limits);
      if (fits) return undefined;
    }
    const given = `${tool} was given ${name} ${quote(value)}`;
    return named
      ? { reason: "stuffed-argument", explanation: `${given}: the right value among others.` }
      : { reason: "wrong-argument", explanation: `${given}, not ${quote(accepted[0] ?? "")}.` };
  };
}
