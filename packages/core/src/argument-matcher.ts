import * as z from "zod";
import { fields } from "./format.js";
import type { Json } from "./json.js";

/**
 * How a tool case compares one argument of a call with the value that it wants.
 *
 * | `match` | `value` | The argument must |
 * |---|---|---|
 * | `exact` | any JSON | equal it. Only the order of keys, and space around a string, may differ |
 * | `number` | `50` | be one number, within `tolerance` |
 * | `set` | `["a", "b"]` | be a list of exactly these members, in any order |
 * | `text` | `"quarterly report"` | be text that states it, and neither denies it nor offers others |
 */
export interface ArgumentMatcher {
  readonly match: "exact" | "number" | "set" | "text";
  readonly value: Json;
  /** Other values that count as `value`. */
  readonly accept?: readonly Json[];
  /** For `text`: rival values, of which the argument may name none. */
  readonly without?: readonly string[];
  /** For `number`: how far off it may be, in the argument's own unit. Default 0. */
  readonly tolerance?: number;
  /** The argument may be left out or null. If it is given, it must match. */
  readonly optional?: boolean;
}

/** The schema of an {@link ArgumentMatcher}. */
export function argumentMatcherSchema(): z.ZodType<ArgumentMatcher> {
  const matcher = <Match extends ArgumentMatcher["match"], Value extends Json>(
    match: Match,
    value: z.ZodType<Value>,
  ) =>
    z.object({
      match: z.literal(match),
      value,
      accept: z.array(value).optional(),
      optional: z.boolean().optional(),
    });
  return z.discriminatedUnion("match", [
    matcher("exact", fields.json()),
    matcher("number", z.number()).extend({ tolerance: z.number().min(0).optional() }),
    matcher("set", z.array(fields.json())),
    matcher("text", z.string()).extend({ without: z.array(z.string()).optional() }),
  ]);
}
