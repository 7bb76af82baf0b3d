import { defineFormat, type FileFormat, parseJson } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import * as z from "zod";

/** A submission's `tallyproof.json`. */
export interface SubmissionManifest {
  readonly format: "tallyproof/submission-manifest";
  readonly formatVersion: 1;
  /** What the local adapter runs: a line for `sh`, or a program and its arguments. */
  readonly command: string | readonly string[];
}

/** The name of a {@link SubmissionManifest}'s file. */
export const MANIFEST = "tallyproof.json";

// The system refuses to start a very long command, and that would look like a fault of ours.
const MAX_COMMAND_LENGTH = 8192;

const header = { format: "tallyproof/submission-manifest", formatVersion: 1 } as const;

function manifestSchema(): z.ZodType<SubmissionManifest> {
  const word = z.string().regex(/^[^\0]*$/);
  const command = z.union([word.regex(/\S/, "expected a command"), z.array(word).min(1)], {
    error: 'expected a command such as "node server.js" or ["node", "server.js"]',
  });
  return z.object({
    format: z.literal(header.format).default(header.format),
    formatVersion: z.literal(header.formatVersion).default(header.formatVersion),
    command: command.refine(
      (given) => [given].flat().join(" ").length <= MAX_COMMAND_LENGTH,
      `expected at most ${MAX_COMMAND_LENGTH} characters. Move the rest into a script`,
    ),
  });
}

function lenientFormat(): FileFormat<SubmissionManifest> {
  const strict = defineFormat(header.format, header.formatVersion, manifestSchema);
  const validate = (value: unknown, source?: string): SubmissionManifest =>
    strict.validate(isRecord(value) ? { ...header, ...value } : value, source);
  return {
    ...strict,
    validate,
    parse: (input, source) => validate(parseJson(input, source), source),
  };
}

/** The format of `tallyproof.json`. People type it, so `{"command": …}` alone will do. */
export const submissionManifestFormat: FileFormat<SubmissionManifest> =
  /* @__PURE__ */ lenientFormat();
