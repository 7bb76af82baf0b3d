import { type AnswerItem, type AnswerKey, InputError } from "@tallyproof/core";
import { grammarOf } from "../text/english-1.js";
import { Passage } from "../text/passage.js";
import type { Reading, Stance } from "../text/reading-types.js";
import type { Range } from "../text/token.js";
import type { Attempt } from "./attempt.js";
import type { Credit } from "./pipeline.js";

const LONGEST_QUOTE = 60;

const STANCE_IN_WORDS: Readonly<Record<Exclude<Stance, "asserted">, string>> = {
  negated: "only to deny it",
  superseded: "as true at another time",
  hypothetical: "only as a plan or a supposition",
  attributed: "as true of somebody else",
  hedged: "as one candidate of several",
  aside: "without stating it",
};

export function quoted(text: string): string {
  return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).trimEnd()}...` : text}"`;
}

/** The original words of a range, in quotes. */
export function quote(passage: Passage, range: Range): string {
  const { start, end } = passage.spanOf(range);
  return quoted(passage.text.slice(start, end));
}

/** The reader behind a reading, which is the reading itself unless a caller made its own. */
function passageOf(reading: Reading, { question, rules }: Attempt): Passage {
  if (reading instanceof Passage) return reading;
  return grammarOf(rules.english).read(reading.text, reading.field, question);
}

export function fieldsOf(attempt: Attempt): Passage[] {
  return attempt.fields.map((field) => passageOf(field, attempt));
}

export function answerOf(attempt: Attempt): Passage {
  return passageOf(attempt.answer, attempt);
}

export function match(passage: Passage, range: Range, saying = "Answers"): Credit {
  const explanation = `${saying} ${quote(passage, range)}.`;
  return { score: 1, reason: "match", explanation, span: passage.spanOf(range) };
}

export function mismatch(passage: Passage, range: Range, wanted: string): Credit {
  const explanation = `Answers ${quote(passage, range)}, where the key has ${quoted(wanted)}.`;
  return { score: 0, reason: "mismatch", explanation, span: passage.spanOf(range) };
}

export function noMatch(explanation: string): Credit {
  return { score: 0, reason: "no-match", explanation };
}

/** The right value is there, and the text does not give it as its answer. */
export function notAsserted(
  passage: Passage,
  range: Range,
  stance: Exclude<Stance, "asserted">,
): Credit {
  const explanation = `Names ${quote(passage, range)} ${STANCE_IN_WORDS[stance]}.`;
  return { score: 0, reason: stance, explanation, span: passage.spanOf(range) };
}

/**
 * Grades the `answer` field, and the prose only if that field holds no guess at all. A kind whose
 * `read` can tell a wrong guess from none may use this, and a miner still has one guess.
 */
export function firstGuess(
  attempt: Attempt,
  read: (passage: Passage) => Credit | undefined,
  whenNone: string,
): Credit {
  for (const passage of fieldsOf(attempt)) {
    const credit = read(passage);
    if (credit) return credit;
  }
  return noMatch(whenNone);
}

export function invalidKey(key: AnswerKey, problem: string): InputError {
  return new InputError(
    "INVALID_ANSWER_KEY",
    `The ${key.kind} key with expected ${quoted(key.expected)} ${problem}.`,
  );
}

/** Every place that names an item, in any of its wordings, in order. */
export function locateItem(passage: Passage, item: AnswerItem): readonly Range[] {
  const loose = item.kind === "activity";
  const found = passage.locate(passage.target(item.value, loose));
  if (item.accept === undefined) return found;
  const others = item.accept.flatMap((wording) => passage.locate(passage.target(wording, loose)));
  return [...found, ...others].sort((a, b) => a.first - b.first || b.last - a.last);
}

/** For each token, whether it is part of one of the ranges. */
export function coverage(passage: Passage, ranges: readonly Range[]): Uint8Array {
  const covered = new Uint8Array(passage.tokens.length);
  for (const { first, last } of ranges) covered.fill(1, first, last + 1);
  return covered;
}

export function isCovered(covered: Uint8Array, { first, last }: Range): boolean {
  return covered[first] === 1 && covered[last] === 1;
}

/** Every place that names the key's own answer. "York" inside "New York" is then no decoy. */
export function locateAnswer(passage: Passage, key: AnswerKey): readonly Range[] {
  const items = key.items ?? [{ value: key.expected, accept: key.accept, kind: key.kind }];
  return items.flatMap((item) => locateItem(passage, item));
}

/** Where a text names each of `values`, outside the right answer. Unnamed values are left out. */
export function locateOthers(
  passage: Passage,
  key: AnswerKey,
  values: readonly string[] = [],
): { readonly value: string; readonly ranges: readonly Range[] }[] {
  const found = [];
  let answer: Uint8Array | undefined;
  for (const value of values) {
    const named = passage.locateValue(value, key.kind === "activity");
    if (named.length === 0) continue;
    const covered = (answer ??= coverage(passage, locateAnswer(passage, key)));
    const ranges = named.filter((range) => !isCovered(covered, range));
    if (ranges.length > 0) found.push({ value, ranges });
  }
  return found;
}

/** Whether the question itself names a value, so that repeating it reveals nothing. */
export function isInQuestion(attempt: Attempt, value: string): boolean {
  return answerOf(attempt).asked.locateValue(value).length > 0;
}
