import type { English, Grammar } from "./english.js";
import { Passage } from "./passage.js";
import { SCOPE_PASSES } from "./scopes.js";

const GRAMMAR: Grammar = {
  id: "english@1",
  lexicon: /* @__PURE__ */ new Map(),
  tables: {},
  passes: SCOPE_PASSES,
  read(text, field, question, sibling) {
    return new Passage(this, text, field, question, sibling);
  },
};

/** The English of `default@1`, and of any rules that name none. */
export const englishV1: English = GRAMMAR;

/** The inside of an English. Only this package makes them, so every one has it. */
export function grammarOf(english: English | undefined): Grammar {
  return (english ?? GRAMMAR) as Grammar;
}
