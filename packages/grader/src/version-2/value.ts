import type { AnswerKey } from "@tallyproof/core";
import type { AnswerKind, Attempt } from "../memory/attempt.js";
import { answerOf, coverage, invalidKey, match, noMatch, quoted } from "../memory/evidence.js";
import type { Credit } from "../memory/pipeline.js";
import type { Passage } from "../text/passage.js";
import { prominenceOf } from "../text/prominence.js";
import { targetOf } from "../text/target.js";
import { isMarked, Mark, type Range, tokenAt } from "../text/token.js";
import { gradeChoice } from "./choices.js";
import { echoesQuestion, isPersonal } from "./echoes.js";
import { gradeFigureV2 } from "./grade-figure.js";
import { locateName } from "./names.js";
import { objectionTo } from "./objections.js";
import { optionsIn } from "./options.js";
import { figureIn, locateParaphrase } from "./paraphrases.js";
import { isClosed, isStrict } from "./strictness.js";
import { wordingsOf } from "./wordings.js";
import { gradeYesNo, yesOrNoIn } from "./yes-no.js";

/** Only this many mentions are weighed, which keeps the reading linear. */
const MOST_MENTIONS = 6;

/** Where a text gives one of the wordings: as it is written or, failing that, in another form. */
function mentionsOf(passage: Passage, key: AnswerKey, wordings: readonly string[]): Range[] {
  const isNew = (range: Range): boolean =>
    isClosed(key) || passage.tokens.length <= 3 || !echoesQuestion(passage, range);
  const loose = key.kind === "activity";
  const exact = wordings.flatMap((wording) => passage.locate(passage.target(wording, loose)));
  if (exact.some(isNew)) return exact.filter(isNew);
  const others = [key.decoys, key.foreign, key.knownValues].flatMap((values) => values ?? []);
  // A short form must not slip a second guess past the key's other values.
  const isNamedInShort = (other: string): boolean =>
    other.includes(" ") &&
    passage.mayName(other.slice(other.lastIndexOf(" ") + 1)) &&
    locateName(passage, passage.readAlike(other), true).length > 0;
  return wordings.flatMap((wording) => {
    const gold = passage.readAlike(wording);
    const surname = wording.slice(wording.lastIndexOf(" "));
    const isShared = others.some((other) => other.endsWith(surname) || isNamedInShort(other));
    const named = isShared
      ? []
      : locateName(
          passage,
          gold,
          passage.question.asksWho || (!isClosed(key) && passage.tokens.length <= 2),
        );
    const isExact = isClosed(key) || (isPersonal(passage.question) && gold.tokens.length <= 2);
    return isExact ? named : [...named, ...locateParaphrase(passage, gold)];
  });
}

function gradeWords(
  passage: Passage,
  key: AnswerKey,
  wordings: readonly string[],
): Credit | undefined {
  const ranges = mentionsOf(passage, key, wordings);
  const [only] = ranges;
  if (only === undefined) return undefined;
  const isAll = only.first === 0 && only.last === passage.tokens.length - 1;
  if (isAll && !isMarked(tokenAt(passage.tokens, 0), Mark.retracted | Mark.aside)) {
    if (only.last < passage.readAlike(key.expected).tokens.length) return match(passage, only);
  }
  const weigh = (range: Range): number =>
    passage.stanceOf(range) === "asserted" ? prominenceOf(passage.parsed, range) : -1;
  const ranked = ranges
    .map((range) => ({ range, weight: ranges.length > 1 ? weigh(range) : 0 }))
    .sort(
      (a, b) => b.weight - a.weight || a.range.first - b.range.first || b.range.last - a.range.last,
    );
  const covered = coverage(passage, ranges);
  const isName = passage.target(key.expected).phrases[0]?.tokens[0]?.capital === true;
  let first: Credit | undefined;
  for (const { range } of ranked.slice(0, isStrict(passage, key) ? 1 : MOST_MENTIONS)) {
    const objection = objectionTo({ passage, range, covered, isName }, key);
    if (objection === undefined) return match(passage, range);
    first ??= objection;
  }
  return first;
}

/** Grades a text against each wording of a key in the way that its form calls for. */
export function gradeWordings(passage: Passage, key: AnswerKey, main?: Credit): Credit | undefined {
  const words: string[] = [];
  let credit = main;
  for (const wording of wordingsOf(key)) {
    if (credit?.score === 1) return credit;
    const gold = passage.readAlike(wording);
    const figure =
      targetOf(gold, false).figure ?? (isClosed(key) ? undefined : figureIn(passage, gold));
    if (figure === undefined) words.push(wording);
    else if (main === undefined || wording !== key.expected) {
      const graded = gradeFigureV2(passage, { ...key, expected: wording }, figure);
      if (graded?.score === 1 || credit === undefined) credit = graded;
    }
  }
  if (credit?.score === 1 || words.length === 0) return credit;
  const worded = gradeWords(passage, key, words);
  return worded?.score === 1 ? worded : (credit ?? worded);
}

function gradeValue(attempt: Attempt): Credit {
  const { key } = attempt;
  const passage = answerOf(attempt);
  if (wordingsOf(key).every((wording) => passage.readAlike(wording).tokens.length === 0)) {
    throw invalidKey(key, "has no words. Give the answer");
  }
  const reply = passage.question.polar ? yesOrNoIn(key.expected) : undefined;
  const options = reply === undefined ? optionsIn(passage, key) : undefined;
  const credit =
    reply !== undefined
      ? gradeYesNo(passage, reply)
      : ((options && gradeChoice(passage, options)) ?? gradeWordings(passage, key));
  return credit ?? noMatch(`Does not name ${quoted(key.expected)}.`);
}

/** A name, a word or a code, which the text must give with nothing real against it. */
export const valueKindV2: AnswerKind = { id: "value@2", name: "value", grade: gradeValue };

export const activityKindV2: AnswerKind = { id: "activity@2", name: "activity", grade: gradeValue };
