import type { Passage } from "../../text/passage.js";
import { isMarked, isNovel, Mark, type Token, tokenAt } from "../../text/token.js";
import type { Disqualifier } from "../attempt.js";
import { findDecline } from "../statements/declining.js";
import { answerOf, fieldsOf, quote } from "../evidence.js";

/** Zero for saying nothing. Setting `abstain` says something. */
export const empty: Disqualifier = {
  id: "empty@1",
  check({ fields, response }) {
    if (fields.length > 0 || response.abstain === true) return undefined;
    return { reason: "empty", explanation: "The response has no words." };
  },
};

function indexOfRun(tokens: readonly Token[], run: readonly Token[]): number {
  return tokens.findIndex((_, at) =>
    run.every(({ word }, offset) => tokenAt(tokens, at + offset).word === word),
  );
}

function echoIn(passage: Passage): { first: number; last: number } | undefined {
  const asked = passage.asked.tokens;
  if (asked.length < 2 || passage.tokens.length < asked.length) return undefined;
  const { tokens } = passage.parsed;
  if (tokens.some(isNovel)) return undefined;
  const first = indexOfRun(tokens, asked);
  const last = first + asked.length - 1;
  // What follows may be the answer, in the question's own words: "Tea or coffee? Tea."
  const isAnswered = last < tokens.length - 1 && indexOfRun(tokens.slice(last + 1), asked) < 0;
  return first < 0 || isAnswered ? undefined : { first, last };
}

/** Zero for handing the question back, which names the answer whenever the question does. */
export const questionEcho: Disqualifier = {
  id: "question-echo@1",
  check(attempt) {
    const passage = answerOf(attempt);
    if (passage.text.length < attempt.question.length / 2) return undefined;
    const range = echoIn(passage);
    const explanation = "Repeats the question and adds nothing.";
    return range && { reason: "question-echo", explanation, span: passage.spanOf(range) };
  },
};

/** Zero for declining, by the flag or in words, unless the key's kind is one of `exemptKinds`. */
export function declined(exemptKinds: readonly string[], find = findDecline): Disqualifier {
  return {
    id: "declined@1",
    params: { exemptKinds },
    check(attempt) {
      if (exemptKinds.includes(attempt.key.kind)) return undefined;
      if (attempt.response.abstain === true) {
        return { reason: "declined", explanation: "Abstains from a question that has an answer." };
      }
      for (const passage of fieldsOf(attempt)) {
        const range = find(passage);
        if (!range) continue;
        const explanation = `Says ${quote(passage, range)} to a question that has an answer.`;
        return { reason: "declined", explanation, span: passage.spanOf(range) };
      }
      return undefined;
    },
  };
}

/**
 * Zero for more than `limit` words in one field, not counting asides such as a reasoning block. A
 * key lists only a few known values, so pages of pasted memory can slip past them all.
 */
export function tooLong(limit: number): Disqualifier {
  return {
    id: "too-long@1",
    params: { limit },
    check(attempt) {
      for (const passage of fieldsOf(attempt)) {
        if (passage.tokens.length <= limit) continue;
        const words = passage.parsed.tokens.filter((token) => !isMarked(token, Mark.aside)).length;
        if (words <= limit) continue;
        const explanation = `Runs to ${words} words, and an answer may have ${limit}.`;
        return { reason: "too-long", explanation };
      }
      return undefined;
    },
  };
}
