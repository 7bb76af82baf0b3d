// Checks for callers in plain JavaScript, whom no compiler stops.
import { InputError } from "../errors.js";
import { isRecord } from "../json.js";

const KINDS = {
  text: (value: unknown) => typeof value === "string",
  "a number": (value: unknown) => typeof value === "number",
  "true or false": (value: unknown) => typeof value === "boolean",
  "a function": (value: unknown) => typeof value === "function",
  "a list": Array.isArray,
  "an object": isRecord,
};

export type Kind = keyof typeof KINDS;

export function isKind(value: unknown, kind: Kind): boolean {
  return KINDS[kind](value);
}

function describe(value: unknown): string {
  if (value === undefined) return "missing";
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "a list";
  if (isRecord(value)) return "an object";
  const primitive = value as number | bigint | boolean | symbol | null;
  return String(primitive);
}

/** The error for an argument that is not what was `wanted`. */
export function wrongArgument(name: string, value: unknown, wanted: string): InputError {
  return new InputError("INVALID_ARGUMENT", `${name} is ${describe(value)}. Pass ${wanted}.`);
}

/** Returns `value` if it is of that kind. */
export function checkKind<Value>(name: string, value: Value, kind: Kind): Value {
  if (isKind(value, kind)) return value;
  throw wrongArgument(name, value, kind);
}

/** An object without the members that are null or undefined, so that their defaults apply. */
export function checkObject<Value extends object>(name: string, value: Value): Value {
  const members = Object.entries(checkKind(name, value, "an object"));
  return Object.fromEntries(members.filter(([, member]) => (member ?? null) !== null)) as Value;
}

/** As {@link checkObject}, for options that may be left out altogether. */
export function checkOptions<Value extends object>(
  name: string,
  value: Value | null | undefined,
): Partial<Value> {
  return checkObject<Partial<Value>>(name, value ?? {});
}
