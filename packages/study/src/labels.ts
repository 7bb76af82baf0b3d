import { type HarnessResponse, type MemoryCase, parseJsonLines, validate } from "@tallyproof/core";
import { answerKeySchema } from "@tallyproof/core/internal";
import * as z from "zod";

/** An answer with the verdict that a reader gave it. */
export interface Label {
  readonly id: string;
  /** What the answer probes, such as `negation`. */
  readonly tag?: string;
  readonly case: Pick<MemoryCase, "question" | "key">;
  readonly response: HarnessResponse;
  readonly correct: boolean;
}

/**
 * Reads JSON Lines of `{ id?, tag?, case: { question, key }, response: { text }, correct }`. A
 * case can be copied from a dataset and a response from a transcript. `id` defaults to `line N`.
 *
 * @throws {@link InputError} naming `source`, the line and the field at fault.
 */
export function parseLabels(input: string | Uint8Array, source = "The labels"): Label[] {
  const schema = z.object({
    id: z.string().optional(),
    tag: z.string().optional(),
    case: z.object({ question: z.string(), key: answerKeySchema() }),
    response: z.object({
      text: z.string(),
      answer: z.string().optional(),
      abstain: z.boolean().optional(),
    }),
    correct: z.boolean(),
  });
  return parseJsonLines(input, source).map(({ line, value }) => {
    const { id = `line ${line}`, ...label } = validate(schema, value, `${source} line ${line}`);
    return { id, ...label };
  });
}
