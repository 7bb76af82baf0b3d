import { InputError } from "./errors.js";

/** A value that JSON can hold. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

/** A JSON object. */
export interface JsonObject {
  readonly [key: string]: Json;
}

/** How deep a free-form JSON value, such as a tool call's arguments, may nest. */
export const MAX_JSON_DEPTH = 64;

// Room for a free-form value at full depth inside any of our formats.
const MAX_CANONICAL_DEPTH = 128;

/** Whether `value` is an object that is neither null nor an array. */
export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isPlainRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  if (!isRecord(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  // Not `=== Object.prototype`, which is false for an object from another realm.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Whether `value` is JSON, with finite numbers, nested no deeper than `maxDepth`. */
export function isJson(value: unknown, maxDepth: number = MAX_JSON_DEPTH): value is Json {
  if (value === null || typeof value === "string" || typeof value === "boolean") return true;
  if (typeof value === "number") return Number.isFinite(value);
  if (maxDepth === 0 || !(Array.isArray(value) || isPlainRecord(value))) return false;
  return Object.values(value).every((member) => isJson(member, maxDepth - 1));
}

/**
 * Writes the one JSON text that stands for `value` (RFC 8785): keys sorted, no spaces. A field
 * that is `undefined` is left out. Anything else that JSON cannot hold is refused rather than
 * changed, since two different values must never share a hash.
 *
 * @throws {@link InputError} `NOT_JSON` for NaN, a bigint, a Map, a cycle and the like.
 * @example
 * canonicalJson({ b: 1, a: [true] }); // {"a":[true],"b":1}
 */
export function canonicalJson(value: unknown): string {
  return write(value, "the value", 0);
}

function write(value: unknown, field: string, depth: number): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (value === null || typeof value === "boolean") return String(value);
  if (typeof value === "number" && Number.isFinite(value)) return String(value);
  if (depth >= MAX_CANONICAL_DEPTH) throw notJson(field, "is circular or nested too deeply");

  let members = "";
  if (Array.isArray(value)) {
    for (const item of value) members += (members && ",") + write(item, field, depth + 1);
    return `[${members}]`;
  }
  if (!isPlainRecord(value)) {
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    throw notJson(field, `holds ${typeof value === "number" ? value : `a value of type ${kind}`}`);
  }
  for (const key of Object.keys(value).sort()) {
    const member = value[key];
    if (member === undefined) continue;
    members += `${members && ","}${JSON.stringify(key)}:${write(member, key, depth + 1)}`;
  }
  return `{${members}}`;
}

function notJson(field: string, problem: string): InputError {
  return new InputError("NOT_JSON", `Cannot write JSON: ${field} ${problem}. Pass plain data.`);
}
