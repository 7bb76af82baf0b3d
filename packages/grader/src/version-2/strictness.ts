import type { AnswerKey } from "@tallyproof/core";
import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import type { Stance } from "../text/reading-types.js";
import { isMarked, Mark, plays } from "../text/token.js";
import { isPersonal } from "./echoes.js";

/** A text of at most this many words is all answer, with no room for a remark. */
const TERSE = 16;

/** Whether a key lists the other values of its haystack, and so was written to be matched as it is. */
export function isClosed({ decoys, foreign, knownValues }: AnswerKey): boolean {
  return Boolean(decoys?.length || foreign?.length || knownValues?.length);
}

/**
 * A fact of somebody's life has one value, which may since have changed, so every objection counts.
 * An answer about the world comes with history and neighbours, which contradict nothing.
 */
export function isStrict({ question }: Passage, key: AnswerKey): boolean {
  return isClosed(key) || isPersonal(question);
}

export function isTerse({ tokens }: Passage): boolean {
  return tokens.length <= TERSE;
}

/** Whether a stance keeps a text from having given what it names. Hedges are weighed apart. */
export function withholds(passage: Passage, key: AnswerKey, stance: Stance): boolean {
  if (stance === "asserted" || stance === "hedged") return false;
  if (isStrict(passage, key)) return true;
  // To "Which did he not win?", "He never won the Open" is the answer.
  if (stance === "negated")
    return isTerse(passage) || !passage.question.tokens.some((token) => plays(token, Role.denial));
  if (stance !== "superseded") return isTerse(passage);
  // "It was Bonn, and is now Berlin" sets two times apart. "It was originally sung by" does not.
  const has = (marks: number): boolean => passage.tokens.some((token) => isMarked(token, marks));
  const { time, tokens } = passage.question;
  if (time === "former") return has(Mark.former);
  const asksPresent =
    time === "present" &&
    tokens
      .slice(0, 4)
      .some((token) => plays(token, Role.copula) || /^(?:do|does|has|have)$/.test(token.word));
  return asksPresent && (has(Mark.current) || isTerse(passage));
}
