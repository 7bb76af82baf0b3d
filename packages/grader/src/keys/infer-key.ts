import type { AnswerKey } from "@tallyproof/core";
import { grammarOf } from "../text/english-1.js";
import { tokenize } from "../text/tokenize.js";

/** A gold answer as data sets give it. A list holds other wordings of one answer. */
export type GoldAnswer = string | number | boolean | readonly (string | number | boolean)[];

const LONGEST_GRADABLE = 12;

/** The key for a gold answer, with the kind that its form and the question call for. */
export function inferKey(gold: GoldAnswer, question = ""): AnswerKey {
  const [expected = "", ...accept] = [gold].flat().map(String);
  const type =
    question === ""
      ? undefined
      : grammarOf(undefined).read("", "text", "").target(expected).figure?.type;
  const kind = type === "money" || type === "duration" || type === "date" ? type : "value";
  return accept.length > 0 ? { kind, expected, accept } : { kind, expected };
}

/** Why no rule can grade answers against a key, in a sentence. Nothing if one can. */
export function whyUngradable({ kind, expected }: AnswerKey): string | undefined {
  const words = kind === "value" ? tokenize(expected).length : 1;
  if (words === 0) return "The gold answer has no words.";
  return words > LONGEST_GRADABLE ? "The gold answer is prose, and not one value." : undefined;
}
