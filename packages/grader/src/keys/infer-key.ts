import type { AnswerKey } from "@tallyproof/core";
import { checkKind, checkShape, wrongArgument } from "@tallyproof/core/internal";
import { KEY } from "../shapes.js";
import { grammarOf } from "../text/english-1.js";
import type { Passage } from "../text/passage.js";
import { isNovel } from "../text/token.js";
import { optionsIn } from "../version-2/options.js";
import { englishV2 } from "../version-2/english.js";
import { letteredIn, rightOption } from "../version-2/multiple-choice.js";
import { yesOrNoIn } from "../version-2/yes-no.js";

/** A gold answer as data sets give it. A list holds several wordings of one answer. */
export type GoldAnswer = string | number | boolean | readonly (string | number | boolean)[];

/** A gold answer of more content words than this is prose, which a right answer would put differently. */
const MOST_WORDS = 6;
const LONGEST_ITEM = 4;

const UNANSWERABLE =
  /^(?:unanswerable|no answer|not mentioned|not enough information|i don'?t know)\b|\b(?:did not|didn't|never|have not|haven't) mention|\binformation (?:provided )?is not enough\b|\bno information (?:is )?available\b/i;

/** "14 days. 15 days (including the last day) is also acceptable" and "Oslo (or Christiania)". */
function wordingsIn(gold: string): string[] {
  const text = gold.trim();
  const [, one, other] =
    (text.length < 300 &&
      (/^(.+?)\. (.+?) (?:is|are) also (?:acceptable|accepted|correct)\.?$/.exec(text) ??
        /^(.+?) \(or (.+)\)\.?$/.exec(text))) ||
    [];
  if (one === undefined || other === undefined) return [text];
  return [one, other.replace(/ ?\(.*\)/, "")];
}

/** The members of "Oslo, Bern and Riga". Two things with a comma are more often one address. */
function itemsIn(gold: string): string[] | undefined {
  const items = gold.replace(/\.$/, "").split(/[,;] (?:and |then )?| and /);
  const isList =
    items.length > 2 &&
    /[,;] /.test(gold) &&
    items.every((item) => item.split(" ").length <= LONGEST_ITEM);
  return isList && new Set(items).size === items.length ? items : undefined;
}

function kindOfFigure(reading: Passage, expected: string): string | undefined {
  const { figure } = reading.target(expected);
  if (figure?.type === "measure") return "number";
  return figure?.type === "time" ? undefined : figure?.type;
}

/**
 * The key for a gold answer, with the kind that its form and the question call for. The kinds are
 * those of `default@2`.
 *
 * @throws {@link InputError} `INVALID_ARGUMENT` if `gold` is no {@link GoldAnswer}.
 * @example
 * inferKey("$1,200"); // { kind: "money", expected: "$1,200" }
 * inferKey("lamp", "Which came first, the rug or the lamp?").kind; // "either-or"
 */
export function inferKey(gold: GoldAnswer, question?: string): AnswerKey {
  const asked = checkKind("question", question ?? "", "text");
  const golds: unknown[] = [gold].flat();
  if (
    golds.length === 0 ||
    !golds.every((each) => /^(?:string|number|boolean)$/.test(typeof each))
  ) {
    throw wrongArgument(
      "The gold answer",
      gold,
      "text, a number, true or false, or a list of those",
    );
  }
  const [expected = "", ...accept] = new Set(golds.map(String).flatMap(wordingsIn));
  const key = (kind: string): AnswerKey => ({
    kind,
    expected,
    ...(accept.length > 0 && { accept }),
  });
  const reading = grammarOf(englishV2).read("", "text", asked);

  const options = letteredIn(asked);
  if (options.length > 0 && rightOption(expected, options) >= 0) {
    return { kind: "multiple-choice", expected, options };
  }
  if (UNANSWERABLE.test(expected) && accept.length === 0) return { kind: "decline", expected };
  const isYes = yesOrNoIn(expected);
  if (isYes !== undefined) return { kind: "yes-no", expected: isYes ? "yes" : "no" };
  const figure = kindOfFigure(reading, expected);
  if (figure !== undefined) return key(figure);
  if (optionsIn(reading, key("value"))) return key("either-or");
  // "Springfield, Illinois, USA" is one place.
  const isPlace = /^where\b/i.test(asked) && !expected.includes(" and ");
  const items =
    accept.length === 0 && !isPlace ? itemsIn(expected)?.map((value) => ({ value })) : undefined;
  if (items === undefined) return key("value");
  return { kind: /\b(?:order|sequence)\b/i.test(asked) ? "ordered-list" : "list", expected, items };
}

/**
 * Why no rule can be trusted to grade answers against a key, in a sentence. Nothing if one can.
 * Such a key still gives a verdict, but a right answer in other words would score zero.
 */
export function whyUngradable(key: AnswerKey): string | undefined {
  if (checkShape("key", key, KEY).kind !== "value") return undefined;
  const lengths = [key.expected, ...(key.accept ?? [])]
    .map((wording) => grammarOf(englishV2).read(wording, "text", "").tokens)
    .filter((tokens) => tokens.length > 0)
    .map((tokens) => tokens.filter(isNovel).length);
  if (lengths.length === 0) return "The gold answer has no words.";
  return lengths.some((length) => length <= MOST_WORDS)
    ? undefined
    : "The gold answer is prose, and not one value.";
}
