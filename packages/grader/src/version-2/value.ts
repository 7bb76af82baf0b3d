import type { AnswerKey } from "@tallyproof/core";
import type { AnswerKind, Attempt } from "../memory/attempt.js";
import { answerOf, coverage, invalidKey, match, noMatch, quoted } from "../memory/evidence.js";
import type { Credit } from "../memory/pipeline.js";
import type { Passage } from "../text/passage.js";
import { prominenceOf } from "../text/prominence.js";
import { isMarked, Mark, type Range, tokenAt } from "../text/token.js";
import { gradeChoice } from "./choices.js";
import { gradeFigureV2 } from "./grade-figure.js";
import { mentionsOf } from "./mentions.js";
import { objectionTo } from "./objections.js";
import { optionsIn } from "./options.js";
import { figureIn } from "./paraphrases.js";
import { isClosed, isStrict } from "./strictness.js";
import { type Wording, wordingsOf } from "./wordings.js";
import { gradeYesNo, yesOrNoIn } from "./yes-no.js";

/** Only this many mentions are weighed, which keeps the reading linear. */
const MOST_MENTIONS = 6;

/** Asserted mentions before all, then the most prominent. */
function ranked(passage: Passage, ranges: readonly Range[]): readonly Range[] {
  if (ranges.length === 1) return ranges;
  const weigh = (range: Range): number =>
    passage.stanceOf(range) === "asserted" ? prominenceOf(passage.parsed, range) : -1;
  return ranges
    .map((range) => ({ ...range, weight: weigh(range) }))
    .sort((a, b) => b.weight - a.weight || a.first - b.first || b.last - a.last);
}

function gradeWords(
  passage: Passage,
  key: AnswerKey,
  wordings: readonly Wording[],
): Credit | undefined {
  const ranges = mentionsOf(passage, key, wordings);
  const [[only], [main]] = [ranges, wordings];
  if (only === undefined || main === undefined) return undefined;
  const { tokens } = passage;
  const isAll = only.first === 0 && only.last === tokens.length - 1;
  const isBare = isAll && tokens.length <= main.gold.tokens.length;
  if (isBare && !isMarked(tokenAt(tokens, 0), Mark.retracted | Mark.aside))
    return match(passage, only);
  const covered = coverage(passage, ranges);
  const isName = main.target.phrases[0]?.tokens[0]?.capital === true;
  let first: Credit | undefined;
  for (const range of ranked(passage, ranges).slice(0, MOST_MENTIONS)) {
    const objection = objectionTo({ passage, range, covered, isName }, key);
    if (objection === undefined) return match(passage, range);
    first ??= objection;
    if (isStrict(passage, key)) break;
  }
  return first;
}

/** Grades a text against each wording of a key, as a figure or as words. */
export function gradeWordings(
  passage: Passage,
  key: AnswerKey,
  wordings: readonly Wording[],
): Credit | undefined {
  const words: Wording[] = [];
  let credit: Credit | undefined;
  for (const wording of wordings) {
    const { gold, target } = wording;
    const figure = target.figure ?? (isClosed(key) ? undefined : figureIn(passage, gold));
    const graded = figure && gradeFigureV2(passage, { ...key, expected: gold.text }, figure);
    if (graded?.score === 1) return graded;
    if (figure === undefined) words.push(wording);
    credit ??= graded;
  }
  const worded = gradeWords(passage, key, words);
  return worded?.score === 1 ? worded : (credit ?? worded);
}

/** A value may answer a question that asks for yes or no, or that offers a choice. */
function gradeValue(attempt: Attempt): Credit {
  const { key, question } = attempt;
  const passage = answerOf(attempt);
  const wordings = wordingsOf(passage, key);
  if (wordings.length === 0) throw invalidKey(key, "has no words. Give the answer");
  const reply = yesOrNoIn(key.expected);
  const options = key.options || / or /i.test(question) ? optionsIn(passage, key) : undefined;
  const credit =
    reply !== undefined && passage.question.polar
      ? gradeYesNo(passage, reply)
      : ((options && gradeChoice(passage, options)) ?? gradeWordings(passage, key, wordings));
  return credit ?? noMatch(`Does not name ${quoted(key.expected)}.`);
}

/** A name, a word or a code, which the text must give with nothing real against it. */
export const valueKindV2: AnswerKind = { id: "value@2", name: "value", grade: gradeValue };

/** As `value`, with doers and crafts too. */
export const activityKindV2: AnswerKind = { id: "activity@2", name: "activity", grade: gradeValue };
