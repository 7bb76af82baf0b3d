import { type HarnessResponse, type MemoryCase, parseJsonLines, validate } from "@tallyproof/core";
import * as z from "zod";
import { memoryCaseSchema, responseSchema } from "../files/schemas.js";
import { convertDittoMemoryCase } from "./memory-case.js";
import { convertDittoResponse } from "./response.js";

/** An answer with the verdict that a reader gave it, in our formats. */
export interface LabelledAnswer {
  /** The line's `id`, or else its case's. */
  readonly id: string;
  /** What the answer probes, such as `negation`. */
  readonly tag?: string;
  readonly case: MemoryCase;
  readonly response: HarnessResponse;
  /** The label. */
  readonly correct: boolean;
  /** What Ditto's grader gave, if the file says. */
  readonly dittoScore?: number;
}

/**
 * Reads JSON Lines of `{ id?, tag?, case, response, correct, ditto_score? }`, in which the case and
 * the response have Ditto's fields.
 *
 * @throws {@link InputError} naming `source`, the line and the field at fault.
 */
export function parseLabelledAnswers(
  input: string | Uint8Array,
  source = "The labels",
): LabelledAnswer[] {
  const schema = z.object({
    id: z.string().nullish(),
    tag: z.string().nullish(),
    case: memoryCaseSchema(),
    response: responseSchema(),
    correct: z.boolean(),
    ditto_score: z.number().nullish(),
  });
  return parseJsonLines(input, source).map(({ line, value }) => {
    const entry = validate(schema, value, `${source} line ${line}`);
    return {
      id: entry.id ?? entry.case.id,
      ...(entry.tag ? { tag: entry.tag } : {}),
      case: convertDittoMemoryCase(entry.case),
      response: convertDittoResponse(entry.response),
      correct: entry.correct,
      ...(typeof entry.ditto_score === "number" ? { dittoScore: entry.ditto_score } : {}),
    };
  });
}
