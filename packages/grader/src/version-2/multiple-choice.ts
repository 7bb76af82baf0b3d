import { coverage, isCovered, match, mismatch, notAsserted } from "../memory/evidence.js";
import type { Credit } from "../memory/pipeline.js";
import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { clauseOf } from "../text/reach.js";
import { Pause, plays, type Range, tokenAt } from "../text/token.js";

const LETTERS = "abcdefghij";
/** A sentence or two of reasons may name the other options, once the answer is given. */
const EXPLAINS = 4;

interface Picked extends Range {
  readonly option: number;
}

/** The options that a question lists: "A) Oslo B) Bern", "(a) Oslo (b) Bern", "A. Oslo". */
export function letteredIn(question: string): string[] {
  const labels: RegExpExecArray[] = [];
  for (const label of question.matchAll(/(?<=^|\s)(?:\(?([A-Ja-j])\)|([A-J])[.:]) /g)) {
    const letter = (label[1] ?? label[2] ?? "").toLowerCase();
    if (letter === "a") labels.length = 0;
    if (letter === LETTERS.charAt(labels.length)) labels.push(label);
  }
  const options = labels.map(({ 0: label, index }, at) => {
    const [line = ""] = question.slice(index + label.length, labels[at + 1]?.index).split("\n");
    return line.trim().replace(/(?:,? or|[,;.?])$/, "");
  });
  return options.length > 1 && !options.includes("") ? options : [];
}

/** Which of the options a key means, by its text or else by its letter. -1 if none. */
export function rightOption(expected: string, options: readonly string[]): number {
  const plain = (text: string): string => text.trim().replace(/\.$/, "").toLowerCase();
  const byText = options.map(plain).indexOf(plain(expected));
  const letter = /^\(?([a-j])(?:[).:] .*|[).]?)$/.exec(expected.trim().toLowerCase())?.[1];
  const byLetter = letter === undefined ? -1 : LETTERS.indexOf(letter);
  return byText >= 0 || (byLetter >= options.length && options.length > 0) ? byText : byLetter;
}

/** "B", "(b)", "option B", and not the article of "A dog" or the pronoun "I". */
function lettersIn({ tokens }: Passage, count: number): Picked[] {
  return tokens.flatMap(({ word, capital, gap, pause }, at) => {
    const option = word.length === 1 ? LETTERS.indexOf(word) : -1;
    const next = tokenAt(tokens, at + 1);
    if (
      option < 0 ||
      option >= count ||
      (pause <= Pause.joint && gap !== "/") ||
      (next.pause <= Pause.joint && next.gap !== "/")
    )
      return [];
    const isLabelled =
      /^(?:option|choice|letter)$/.test(tokenAt(tokens, at - 1).word) ||
      gap.endsWith("(") ||
      next.gap.startsWith(")");
    const isWord =
      (word === "a" || word === "i") &&
      next.pause === Pause.space &&
      !/^(?:is|or|and|because)$/.test(next.word);
    const isLetter =
      isLabelled ||
      (!isWord &&
        (capital ||
          tokens.length === 1 ||
          (next.pause > Pause.space && plays(tokenAt(tokens, at - 1), Role.copula))));
    return isLetter ? [{ first: at, last: at, option }] : [];
  });
}

function picksIn(passage: Passage, options: readonly string[]): Picked[] {
  const worded = options.flatMap((text, option) =>
    passage
      .locate(passage.target(text))
      .map((range) => ({ first: range.first, last: range.last, option })),
  );
  // "York" is not picked by "New York", nor C by "vitamin C".
  const longer = (pick: Picked): boolean => pick.last > pick.first;
  const inLonger = coverage(passage, worded.filter(longer));
  const letters = lettersIn(passage, options.length || LETTERS.length);
  const longest = new Map(
    worded.toSorted((a, b) => a.last - b.last).map((pick) => [pick.first, pick]),
  );
  return [...longest.values(), ...letters]
    .filter((pick) => longer(pick) || !isCovered(inLonger, pick))
    .sort((a, b) => a.first - b.first);
}

/** Grades a text on the one option that it picks, by letter or in words. */
export function gradeLettered(
  passage: Passage,
  options: readonly string[],
  right: number,
): Credit | undefined {
  const all = picksIn(passage, options);
  const offered = all.filter(({ first }) => passage.scopeAt(first) === "asserted");
  const [pick] = offered;
  if (pick === undefined) {
    const scope = all[0] ? passage.scopeAt(all[0].first) : "asserted";
    return all[0] && scope !== "asserted" ? notAsserted(passage, all[0], scope) : undefined;
  }
  const own = clauseOf(passage.parsed, pick.first);
  const isRival = (other: Picked): boolean => {
    const clause = clauseOf(passage.parsed, other.first);
    const isRemark =
      clause !== own &&
      clause.link !== "or" &&
      clause.novel + clause.topical > other.last - other.first + 1 &&
      clause.last - clause.first >= EXPLAINS - 1;
    return other.option !== pick.option && !isRemark;
  };
  if (offered.some(isRival)) return notAsserted(passage, pick, "hedged");
  return pick.option === right
    ? match(passage, pick)
    : mismatch(passage, pick, options[right] ?? LETTERS.charAt(right).toUpperCase());
}
