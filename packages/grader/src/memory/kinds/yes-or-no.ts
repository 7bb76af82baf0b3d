import type { Passage } from "../../text/passage.js";
import { Pause, tokenAt } from "../../text/token.js";
import { wordSet } from "../../text/word-list.js";

const YES = /* @__PURE__ */ wordSet("yes yeah yep yup absolutely definitely correct indeed true");
const NO = /* @__PURE__ */ wordSet("no nope nah false");

/** What a text's opening word replies to a yes-or-no question. */
export function yesOrNo({ tokens, question }: Passage): boolean | undefined {
  if (!question.polar) return undefined;
  const { word } = tokenAt(tokens, 0);
  const next = tokenAt(tokens, 1);
  if (
    next.word === "or" ||
    next.word === "and" ||
    (YES.has(next.word) !== YES.has(word) && (YES.has(next.word) || NO.has(next.word)))
  )
    return undefined;
  if (YES.has(word)) return next.word !== "not";
  if (NO.has(word)) return next.pause > Pause.space ? false : undefined;
  return word === "not" && /^(?:really|anymore|any|now|at|these|lately)$/.test(next.word)
    ? false
    : undefined;
}
