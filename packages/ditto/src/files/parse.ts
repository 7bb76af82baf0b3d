import { decodeText, InputError, parseJson, validate } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import { exactSeed } from "./exact-seed.js";
import { artifactSchema, transcriptSchema } from "./schemas.js";
import type { DittoArtifact, DittoTranscript } from "./types.js";

/** The three files of a Ditto run. */
export type DittoFileKind = "artifact" | "transcript" | "report";

/** Which of Ditto's files some parsed JSON is, if any. They carry no `format`, so fields tell. */
export function dittoFileKind(value: unknown): DittoFileKind | undefined {
  if (!isRecord(value) || "format" in value) return undefined;
  if ("tool_cases" in value || "memory_cases" in value) return "artifact";
  if ("cases" in value) return "transcript";
  return "per_case" in value || "composite" in value ? "report" : undefined;
}

/** Parses one of Ditto's files, with its seed as an exact string. */
export function parseFile(
  kind: DittoFileKind,
  input: string | Uint8Array,
  source: string,
): Readonly<Record<string, unknown>> {
  const json = decodeText(input, { source });
  const value = parseJson(json, source);
  const found = dittoFileKind(value);
  if (found !== kind || !isRecord(value)) {
    const problem = found ? `is a Ditto ${found}` : "is none of Ditto's files";
    throw new InputError("WRONG_FORMAT", `${source} ${problem}. Pass a Ditto ${kind}.`);
  }
  return { ...value, seed: exactSeed(json, value.seed, source) };
}

/**
 * Reads a Ditto dataset artifact from its JSON text or unzipped bytes.
 *
 * @throws {@link InputError} naming `source` and the field at fault.
 */
export function parseDittoArtifact(
  input: string | Uint8Array,
  source = "The artifact",
): DittoArtifact {
  return validate(artifactSchema(), parseFile("artifact", input, source), source);
}

/**
 * Reads a Ditto transcript from its JSON text or unzipped bytes.
 *
 * @throws {@link InputError} naming `source` and the field at fault.
 */
export function parseDittoTranscript(
  input: string | Uint8Array,
  source = "The transcript",
): DittoTranscript {
  return validate(transcriptSchema(), parseFile("transcript", input, source), source);
}
