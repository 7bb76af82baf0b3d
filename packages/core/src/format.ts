import * as z from "zod";
import { InputError } from "./errors.js";
import { isJson, isRecord, type Json, MAX_JSON_DEPTH } from "./json.js";
import { parseJson, validate } from "./parse.js";
import { isAddress } from "./signatures.js";
import { tryParseTime } from "./time.js";

/** A kind of stored file. Each starts with its `format` and `formatVersion`. */
export interface FileFormat<Value> {
  readonly format: string;
  readonly formatVersion: number;
  /** The schema, built on first use. The published JSON Schema is made from it. */
  schema(): z.ZodType<Value>;
  /** Reads a file's text or bytes. `source` names it in errors. */
  parse(input: string | Uint8Array, source?: string): Value;
  /** Checks a value that is already parsed. */
  validate(value: unknown, source?: string): Value;
}

/** Declares a stored format, so that every file is read and refused in the same way. */
export function defineFormat<Value extends { format: string; formatVersion: number }>(
  format: Value["format"],
  formatVersion: Value["formatVersion"],
  buildSchema: () => z.ZodType<Value>,
): FileFormat<Value> {
  let built: z.ZodType<Value> | undefined;
  const schema = (): z.ZodType<Value> => (built ??= buildSchema());

  function validateFile(value: unknown, source = "The input"): Value {
    const header = isRecord(value) ? value : {};
    if (header.format !== format) {
      const found =
        typeof header.format === "string" ? `is a ${header.format} file` : 'has no "format" field';
      throw new InputError("WRONG_FORMAT", `${source} ${found}. Pass a ${format} file.`);
    }
    if (typeof header.formatVersion === "number" && header.formatVersion > formatVersion) {
      throw new InputError(
        "NEWER_FORMAT",
        `${source} has formatVersion ${header.formatVersion}, and this release reads up to ${formatVersion}. Upgrade tallyproof.`,
      );
    }
    return validate(schema(), value, source);
  }

  return {
    format,
    formatVersion,
    schema,
    parse: (input, source) => validateFile(parseJson(input, source), source),
    validate: validateFile,
  };
}

/** Makes a failed check end the reading, as a wrong type does, so that no list of faults grows. */
export const STOP = { abort: true } as const;

/** Schemas of the fields that several formats share. */
export const fields = {
  /** A SHA-256 in lower-case hex. */
  hash: (): z.ZodType<string> =>
    z.string().regex(/^[0-9a-f]{64}$/, {
      error: "expected a SHA-256 of 64 lower-case hex digits",
      ...STOP,
    }),
  /** An RFC 3339 time with its zone. */
  time: (): z.ZodType<string> =>
    z
      .string()
      .refine(
        (text) => tryParseTime(text) !== undefined,
        "expected a time with its zone, like 2026-07-13T09:30:00Z",
      ),
  /** An SS58 address. */
  address: (): z.ZodType<string> =>
    z.string().refine(isAddress, "expected a Bittensor (SS58) address"),
  /** A number from 0 to 1. */
  share: (): z.ZodType<number> => z.number().min(0, STOP).max(1, STOP),
  /** Any JSON within {@link MAX_JSON_DEPTH}. */
  json: (): z.ZodType<Json> =>
    z.custom<Json>(
      (value) => isJson(value),
      `expected JSON with finite numbers, nested at most ${MAX_JSON_DEPTH} deep`,
    ),
};
