import type { Cue } from "../text/cues.js";
import type { Passage } from "../text/passage.js";
import { type Question, usesWord } from "../text/question.js";
import { Pause, type Range, tokenAt, wordBefore } from "../text/token.js";
import { unitOf } from "../text/units.js";

const OF_THE_USER =
  /\b(?:(?:do|did|am|was|have|had|will|would|should|can|could|are|were) (?:i|we)|(?:is|was|are|were|does|did|has|of|s|for|in|on|to) (?:my|our)|(?:tell|remind|give|gave|told|owes?|for|to) me)\b|^(?:i|my|we|our) /;

/** Whether a question asks about the user's own life, and not about the world. */
export function isPersonal({ tokens }: Question): boolean {
  return OF_THE_USER.test(tokens.map(({ word }) => word).join(" "));
}

/** Whether the question has these very words, next to a word that the text has beside them too. */
export function echoesQuestion({ tokens, question }: Passage, { first, last }: Range): boolean {
  const asked = question.tokens;
  const { word } = tokenAt(tokens, first);
  return asked.some((token, at) => {
    if (token.word !== word) return false;
    const isSame = (offset: number): boolean => {
      const { stem } = tokenAt(tokens, first + offset);
      return stem !== "" && stem === tokenAt(asked, at + offset).stem;
    };
    for (let offset = 1; offset <= last - first; offset++) if (!isSame(offset)) return false;
    return isSame(-1) || isSame(last - first + 1);
  });
}

/** Cues of time say which state is meant, even when the question has them too. */
const ORIENTS = /^(?:current|change|earlier|old|lastPeriod|pleasantry|none)$/;

/** "Never Going Home" and "Money for Nothing", in quotes or in the middle of a sentence. */
function isInTitle({ text, tokens }: Passage, { first, last }: Range): boolean {
  // In "Don't", the capital is on the word before the cue.
  const head = tokenAt(tokens, tokenAt(tokens, first).gap === "" ? first - 1 : first);
  const next = tokenAt(tokens, last + 1);
  const goesOn = next.capital && next.pause === Pause.space;
  if (!head.capital || !(goesOn || (head.pause === Pause.space && next.gap.includes('"'))))
    return false;
  const isShouted = /[A-Z]/.test(text.charAt(head.start + 1));
  return !isShouted && (head.pause === Pause.space || head.gap.endsWith('"'));
}

/** The "not" of a title or of the question's own words denies nothing. */
export function isCueInEarnest(passage: Passage, cue: Cue<unknown>): boolean {
  const { tokens, question } = passage;
  const ending = { first: cue.last, last: cue.last };
  // "The new phone" may be what was asked about, and "in the past" the time that was.
  if (/^(?:new|past)$/.test(tokenAt(tokens, cue.last).word) && echoesQuestion(passage, ending))
    return false;
  if (ORIENTS.test(String(cue.meaning))) return true;
  if (cue.meaning === "former" && question.time === "former") return true;
  if (cue.meaning === "until") {
    // "A week before the trip" says how long, and ends nothing.
    const measures = unitOf(wordBefore(tokens, cue.first))?.type === "duration";
    return !measures || !usesWord(question, "how");
  }
  return !isInTitle(passage, cue) && (question.polar || !echoesQuestion(passage, cue));
}
