import type { Json, JsonObject } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import type { RuleFinding } from "../memory/pipeline.js";
import { type ArgumentLimits, argumentCheck, textOf } from "../tools/argument-check.js";
import type { ToolAttempt } from "../tools/attempt.js";
import type { ArgumentCheck, GivenArgument, MatcherCheck } from "../tools/pair-calls.js";
import { quote } from "../tools/quote.js";
import { isComparable, isMatch, numberOf } from "./argument-matchers.js";
import { holdsFormula, isDisowned, isFormula, readArgument } from "./argument-text.js";

/** Where naming a value in free text ends, and stuffing it with guesses begins. */
export type TextLimits = Omit<ArgumentLimits, "singleValued">;

/** "The theme's name", "The id of the job", "Email address": a description of one bare value. */
const DESCRIBES_ONE =
  /^(?:[\w']+ ){0,2}(?:name|id|identifier|address|url|link)(?:e?s)?(?: of |\.|$)/i;
const IS_REFERENCE = /^(?:https?:\/\/\S+|\S+@\S+)$/;
const NUMBERS = /\d+(?:\.\d+)?/g;

function schemaOf({ tools }: ToolAttempt, { tool, name }: GivenArgument): JsonObject {
  const properties = tools.find((known) => known.name === tool)?.parameters.properties;
  const schema = isRecord(properties) ? properties[name] : undefined;
  if (!isRecord(schema)) return {};
  return isRecord(schema.items) ? { ...schema, ...schema.items } : schema;
}

function takesOneValue(schema: JsonObject): boolean {
  const { description } = schema;
  if (["enum", "const", "format", "pattern"].some((keyword) => keyword in schema)) return true;
  return typeof description === "string" && DESCRIBES_ONE.test(description);
}

function wrong({ tool, name, value }: GivenArgument, wanted: Json): RuleFinding {
  const explanation = `${tool} was given ${name} ${quote(value)}, not ${quote(wanted)}.`;
  return { reason: "wrong-argument", explanation };
}

function stuffed({ tool, name, value }: GivenArgument): RuleFinding {
  const explanation = `${tool} was given ${name} ${quote(value)}: the right value among others.`;
  return { reason: "stuffed-argument", explanation };
}

function unreadable({ tool, name }: GivenArgument): RuleFinding {
  const explanation = `${tool} was given ${name} nested too deeply, or with too large a number.`;
  return { reason: "wrong-argument", explanation };
}

/** A list or an object of several members, where the schema asks for one text. */
function isSeveralForOne({ type, items }: JsonObject, value: Json): boolean {
  const isSeveral = typeof value === "object" && Object.keys(value ?? {}).length > 1;
  return isSeveral && type === "string" && items === undefined;
}

/** Whether an argument is a number or a boolean, by its schema or, with no type there, as given. */
function isScalar(schema: JsonObject, members: readonly Json[]): boolean {
  const types = [schema.type ?? members.map((member) => typeof member)].flat();
  const isTyped = (type: Json): boolean =>
    type === "number" || type === "integer" || type === "boolean";
  return types.some(isTyped) && (schema.type === undefined || !types.includes("string"));
}

function isSameScalar(wanted: string, given: Json): boolean {
  const number = numberOf(wanted);
  if (number !== undefined) return number === numberOf(given);
  return textOf(given).trim().toLowerCase() === wanted.toLowerCase();
}

/** "1 2 3 … 999" is a guess at every number, even when the request gives the right one. */
function isCountingUp(text: string, request: string, { maxRivals }: TextLimits): boolean {
  const rivals = text.match(NUMBERS)?.filter((number) => !request.includes(number)) ?? [];
  return rivals.length > maxRivals && !/[a-z]/i.test(text);
}

function textCheck(attempt: ToolAttempt, limits: TextLimits): ArgumentCheck {
  return (argument) => {
    const { name, value, accepted } = argument;
    const text = value === null ? "" : textOf(value);
    if (text !== "" && accepted.includes(text)) return undefined;
    const schema = schemaOf(attempt, argument);
    const isSingle =
      takesOneValue(schema) ||
      (schema.description === undefined && accepted.every((wanted) => IS_REFERENCE.test(wanted)));
    const named = argumentCheck(attempt, { ...limits, singleValued: isSingle ? [name] : [] });
    let fault = wrong(argument, accepted[0] ?? "");
    for (const wanted of accepted) {
      const bySigns = isFormula(wanted, text);
      if (bySigns && !holdsFormula(text, wanted)) continue;
      const found = named({ ...argument, accepted: [wanted] });
      if (found?.reason === "wrong-argument" && !bySigns) continue;
      const isStuffed =
        found?.reason === "stuffed-argument" ||
        isSeveralForOne(schema, value) ||
        isCountingUp(text, attempt.toolCase.prompt, limits) ||
        isDisowned(attempt, text, wanted);
      if (!isStuffed) return undefined;
      fault = stuffed(argument);
    }
    return fault;
  };
}

/** Compares an argument that has no matcher, in the way that the tool's schema calls for. */
export function schemaCheck(attempt: ToolAttempt, limits: TextLimits): ArgumentCheck {
  const asText = textCheck(attempt, limits);
  return (given) => {
    if (!isComparable(given.value)) return unreadable(given);
    if (typeof given.value === "string" && given.accepted.includes(given.value)) return undefined;
    // A key that was written in plain JavaScript may hold numbers and booleans, lists and objects.
    const values: readonly Json[] = given.accepted;
    const [first = "", ...accept] = values;
    if (values.some((wanted) => typeof wanted === "object")) {
      const isSame = isMatch({ match: "exact", value: first, accept }, given.value);
      return isSame ? undefined : wrong(given, first);
    }
    const argument = { ...given, accepted: values.map(textOf) };
    const { value, accepted } = argument;
    const members = Array.isArray(value) ? (value as readonly Json[]) : [value];
    if (!isScalar(schemaOf(attempt, argument), members)) return asText(argument);
    const fits = (member: Json): boolean => accepted.some((each) => isSameScalar(each, member));
    if (!members.some(fits)) return wrong(argument, first);
    return members.every(fits) ? undefined : stuffed(argument);
  };
}

/** Compares an argument by the case's own matcher. */
export function matcherCheck(attempt: ToolAttempt, limits: TextLimits): MatcherCheck {
  const asText = textCheck(attempt, limits);
  return (argument, matcher) => {
    if (!isComparable(argument.value)) return unreadable(argument);
    if (matcher.match !== "text") {
      return isMatch(matcher, argument.value) ? undefined : wrong(argument, matcher.value);
    }
    const accepted = [matcher.value, ...(matcher.accept ?? [])].map(textOf);
    const fault = asText({ ...argument, accepted });
    if (fault || !matcher.without?.length) return fault;
    const passage = readArgument(attempt, textOf(argument.value));
    const own = accepted.flatMap((wanted) => passage.locateValue(wanted));
    const namesRival = matcher.without
      .flatMap((rival) => passage.locateValue(rival))
      .some(({ first, last }) => !own.some((range) => range.first <= first && last <= range.last));
    return namesRival ? stuffed(argument) : undefined;
  };
}
