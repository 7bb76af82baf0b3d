import { checkKind, checkOptions } from "@tallyproof/core/internal";
import type { English } from "./english.js";
import { grammarOf } from "./english-1.js";
import type { Reading } from "./reading-types.js";
import type { ResponseField } from "./span.js";

export interface ReadOptions {
  /** The field that spans name. Default `text`. */
  readonly field?: ResponseField;
  /** What the text answers. It decides, for one, whether "you used to" states the answer. */
  readonly question?: string;
  /** Default `englishV1`. */
  readonly english?: English;
}

/**
 * Reads an English text as every built-in answer kind does.
 *
 * @example
 * readText("Ghent, not Porto.").find("porto");
 * // [{ span: { field: "text", start: 11, end: 16 }, stance: "negated" }]
 */
export function readText(text: string, options?: ReadOptions): Reading {
  const { english, field = "text", question = "" } = checkOptions("options", options);
  checkKind("question", question, "text");
  return grammarOf(english).read(checkKind("text", text, "text"), field, question);
}
