import type * as z from "zod";
import { InputError, messageOf } from "./errors.js";
import { isRecord } from "./json.js";
import { decodeText } from "./text.js";

/** The most that one input file may hold: 256 MiB. */
export const MAX_INPUT_BYTES = 268_435_456;

/**
 * Parses JSON as people save it, with any byte order mark and line ends.
 *
 * @param source What to call the input in an error, such as its file name.
 * @throws {@link InputError} `TOO_LARGE`, `INVALID_ENCODING`, `EMPTY_INPUT`, `CUT_OFF` or
 *   `INVALID_JSON`.
 */
export function parseJson(input: string | Uint8Array, source = "The input"): unknown {
  if (input.length > MAX_INPUT_BYTES) {
    throw new InputError("TOO_LARGE", `${source} is over the limit of 256 MiB.`);
  }
  const text = decodeText(input, { source });
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw syntaxError(text, source, cause);
  }
}

function syntaxError(text: string, source: string, cause: unknown): InputError {
  if (text.trim() === "") return new InputError("EMPTY_INPUT", `${source} is empty.`);
  if (isCutOff(text)) {
    const problem = "is cut off: its JSON ends with brackets still open";
    return new InputError("CUT_OFF", `${source} ${problem}. Copy or write it again.`, { cause });
  }
  // The engine's message may quote several lines of the file.
  const message = `${source} is not valid JSON: ${messageOf(cause).replace(/\s+/g, " ")}.`;
  return new InputError("INVALID_JSON", message, { cause });
}

function isCutOff(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const char = text[index];
    if (char === '"') inString = !inString;
    else if (inString) index += char === "\\" ? 1 : 0;
    else if (char === "{" || char === "[") depth++;
    else if (char === "}" || char === "]") depth--;
  }
  return depth > 0;
}

/**
 * Parses JSON Lines, skipping blank lines. Each value comes with its line number, from 1.
 *
 * @throws {@link InputError} as {@link parseJson} does, naming the line.
 */
export function parseJsonLines(
  input: string | Uint8Array,
  source = "The input",
): { line: number; value: unknown }[] {
  return decodeText(input, { source })
    .split(/\r\n?|\n/)
    .flatMap((text, index) => {
      const line = index + 1;
      return text.trim() === "" ? [] : [{ line, value: parseJson(text, `${source} line ${line}`) }];
    });
}

// Listing every fault of a long list would take hundreds of times the list's size.
const FIRST_FAULT_ONLY: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

/**
 * Checks a value from outside against a schema.
 *
 * @throws {@link InputError} `INVALID_FIELD`, naming the source and the first field at fault.
 */
export function validate<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  source = "The input",
): Value {
  const result = schema.safeParse(value, FIRST_FAULT_ONLY);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.path ?? [];
  const found = path.reduce(memberOf, value);
  const problem = found === undefined ? "is missing" : `is wrong: ${issue?.message ?? "invalid"}`;
  const message = `${source}: ${fieldName(path)} ${problem.replace("Invalid input: ", "")}.`;
  throw new InputError("INVALID_FIELD", message);
}

function memberOf(value: unknown, key: PropertyKey): unknown {
  if (Array.isArray(value)) return value[Number(key)];
  return isRecord(value) ? value[String(key)] : undefined;
}

function fieldName(path: readonly PropertyKey[]): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return steps.join("").replace(/^\./, "") || "the top level";
}
