import type { Passage } from "../../text/passage.js";
import { Pause, tokenAt } from "../../text/token.js";

const YES = /^(?:yes|yeah|yep|yup|absolutely|definitely|correct|indeed|true)$/;
const NO = /^(?:no|nope|nah|false)$/;
const SHORT_YES =
  /^(?:very much(?: so)?|of course|(?:you|it) (?:\w+ly |sure )?(?:do|are|did|have|is|has))$/;
const SHORT_NO =
  /^(?:afraid not$|(?:you|it) (?:do|are|did|have|is|has) not$|not (?:really|anymore|any|now|at|these|lately|since)\b)/;
const LONGEST_SHORT_REPLY = 5;

/** What a text's opening replies to a yes-or-no question. */
export function yesOrNo({ tokens, question }: Passage): boolean | undefined {
  if (!question.polar) return undefined;
  const [{ word }, next] = [tokenAt(tokens, 0), tokenAt(tokens, 1)];
  if (next.word === "or" || next.word === "and") return undefined;
  if (YES.test(word)) return NO.test(next.word) ? undefined : next.word !== "not";
  if (NO.test(word)) return next.pause > Pause.space && !YES.test(next.word) ? false : undefined;
  const opening = tokens
    .slice(0, LONGEST_SHORT_REPLY)
    .map((token) => token.word)
    .join(" ");
  if (SHORT_YES.test(opening)) return true;
  return SHORT_NO.test(opening) ? false : undefined;
}
