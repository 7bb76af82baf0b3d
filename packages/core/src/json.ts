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
  const sink = new JsonText();
  writeCanonical(value, sink);
  return sink.text;
}

class JsonText implements JsonSink {
  text = "";

  ascii(piece: string): void {
    this.text += piece;
  }

  string(piece: string): void {
    this.text += JSON.stringify(piece);
  }
}

/** Takes the pieces of a JSON text. */
export interface JsonSink {
  ascii(piece: string): void;
  /** A string that is still to be quoted. */
  string(piece: string): void;
}

export function writeCanonical(
  value: unknown,
  sink: JsonSink,
  field = "the value",
  depth = 0,
): void {
  if (typeof value === "string") sink.string(value);
  else if (
    value === null ||
    typeof value === "boolean" ||
    (typeof value === "number" && Number.isFinite(value))
  ) {
    sink.ascii(String(value));
  } else if (depth >= MAX_CANONICAL_DEPTH) throw notJson(field, "is circular or nested too deeply");
  else if (Array.isArray(value)) {
    let before = "[";
    for (const item of value) {
      sink.ascii(before);
      writeCanonical(item, sink, field, depth + 1);
      before = ",";
    }
    sink.ascii(before === "[" ? "[]" : "]");
  } else if (isPlainRecord(value)) {
    let before = "{";
    for (const key of sortedKeys(value)) {
      const member = value[key];
      if (member === undefined) continue;
      sink.ascii(before);
      sink.string(key);
      sink.ascii(":");
      writeCanonical(member, sink, key, depth + 1);
      before = ",";
    }
    sink.ascii(before === "{" ? "{}" : "}");
  } else {
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    throw notJson(field, `holds ${typeof value === "number" ? value : `a value of type ${kind}`}`);
  }
}

const FEW_KEYS = 16;

/** For the few keys of most objects, inserting each is several times quicker than `sort`. */
function sortedKeys(value: object): string[] {
  const keys = Object.keys(value);
  if (keys.length > FEW_KEYS) return keys.sort();
  for (let end = 1; end < keys.length; end++) {
    const key = keys[end] as string;
    let at = end;
    for (; at > 0 && (keys[at - 1] as string) > key; at--) keys[at] = keys[at - 1] as string;
    keys[at] = key;
  }
  return keys;
}

function notJson(field: string, problem: string): InputError {
  return new InputError("NOT_JSON", `Cannot write JSON: ${field} ${problem}. Pass plain data.`);
}
