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

/**
 * What a right answer says, and what no answer may say. The built-in kinds take these keys:
 *
 * | `kind` | `expected` | also reads |
 * |---|---|---|
 * | `value` | `Ghent`, `Dr. O'Malley`, `QT-4471` | `accept` |
 * | `number` | `25`, `-3.5`, or with a unit: `5 km` | `accept` |
 * | `money` | `$1,200.50`, `€300`, or `45.50` in the question's currency | `accept` |
 * | `duration` | `3 days`, `about 6 months` | `accept` |
 * | `date` | `2026-03-14`, `14 March` (any year), `March 2026` (any day) | `accept` |
 * | `direction` | `increase`, `decrease` or `unchanged` | |
 * | `list`, `ordered-list` | shown to people only | `items` |
 * | `activity` | `rock climbing`, matched in any inflection | `accept` |
 * | `reversal` (given up), `persistence` (kept up) | shown to people only | `items[0]`, the activity |
 * | `decline` (never stated), `acknowledge` (an order carried out) | shown to people only | |
 *
 * `default@2` adds three:
 *
 * | `kind` | `expected` | also reads |
 * |---|---|---|
 * | `yes-no` | `yes` or `no` | |
 * | `either-or` | the right one of the things that the question offers: `lamp` | `accept`, `options` |
 * | `multiple-choice` | the right option, or its letter: `Paris`, `B` | `options` |
 *
 * `decoys`, `foreign` and `knownValues` are written like `expected`.
 */
export interface AnswerKey {
  /** Which of the ruleset's answer kinds reads the response, such as `value` or `money`. */
  readonly kind: string;
  /** The right answer as a person would write it: `Ghent`, `25`, `$1,200.50`, `2026-03-14`. */
  readonly expected: string;
  /** Other wordings that count as `expected`. */
  readonly accept?: readonly string[];
  /** A list's members, in order for an ordered one; the subject of a reversal or persistence. */
  readonly items?: readonly AnswerItem[];
  /** All that a choice is between, the right one included. The first is option A. */
  readonly options?: readonly string[];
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
    options: texts,
    decoys: texts,
    foreign: texts,
    bait: z.string().optional(),
    baitTool: z.string().optional(),
    knownValues: texts,
    params: fields.json().optional(),
  });
}
