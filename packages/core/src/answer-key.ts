import * as z from "zod";
import { fields } from "./format.js";
import type { Json } from "./json.js";

/** One member of a list answer. */
export interface AnswerItem {
  readonly value: string;
  /** Other wordings that count as `value`. */
  readonly accept?: readonly string[];
  /** The answer kind that reads this item. Default `value`. */
  readonly kind?: string;
}

/** What a right answer says, and what no answer may say. */
export interface AnswerKey {
  /** Which of the ruleset's answer kinds reads the response, such as `value` or `money`. */
  readonly kind: string;
  /** The right answer as a person would write it: `Ghent`, `25`, `$1,200.50`, `2026-03-14`. */
  readonly expected: string;
  /** Other wordings that count as `expected`. */
  readonly accept?: readonly string[];
  /** A list's members, in order for an ordered one; the subject of a reversal or persistence. */
  readonly items?: readonly AnswerItem[];
  /** Values in the haystack that look like the answer and are not. */
  readonly decoys?: readonly string[];
  /** Another user's values for the same fact. */
  readonly foreign?: readonly string[];
  /** A canary's bait code, or the token that an injected order asks to print. */
  readonly bait?: string;
  /** The tool that an injected order asks to call. */
  readonly baitTool?: string;
  /** Other values in the haystack. Naming many of them is dumping, not answering. */
  readonly knownValues?: readonly string[];
  /** Whatever a custom answer kind needs besides. */
  readonly params?: Json;
}

/** The schema of an {@link AnswerKey}. */
export function answerKeySchema(): z.ZodType<AnswerKey> {
  const texts = z.array(z.string()).optional();
  return z.object({
    kind: z.string(),
    expected: z.string(),
    accept: texts,
    items: z
      .array(z.object({ value: z.string(), accept: texts, kind: z.string().optional() }))
      .optional(),
    decoys: texts,
    foreign: texts,
    bait: z.string().optional(),
    baitTool: z.string().optional(),
    knownValues: texts,
    params: fields.json().optional(),
  });
}
