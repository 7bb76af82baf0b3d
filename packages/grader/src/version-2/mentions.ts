import type { AnswerKey } from "@tallyproof/core";
import type { Passage } from "../text/passage.js";
import type { Range } from "../text/token.js";
import { echoesQuestion, isPersonal } from "./echoes.js";
import { locateName } from "./names.js";
import { locateParaphrase } from "./paraphrases.js";
import { isClosed } from "./strictness.js";
import type { Wording } from "./wordings.js";

/** A text this short is its answer, even if the question has the same words. */
const BARE = 3;

/** A short form of a name must not stand for two people, nor slip a second guess past the key. */
function isAmbiguous(passage: Passage, key: AnswerKey, name: string): boolean {
  const surname = name.slice(name.lastIndexOf(" "));
  return [key.decoys, key.foreign, key.knownValues].some((values) =>
    values?.some(
      (other) =>
        other.endsWith(surname) || locateName(passage, passage.readAlike(other), true).length > 0,
    ),
  );
}

function otherForms(passage: Passage, key: AnswerKey, { gold }: Wording): Range[] {
  if (isClosed(key) && gold.tokens.length < 2) return [];
  const { question, tokens } = passage;
  const bySurname = question.asksWho || (!isClosed(key) && tokens.length < BARE);
  const named = locateName(passage, gold, bySurname);
  if (isClosed(key)) return named.length > 0 && isAmbiguous(passage, key, gold.text) ? [] : named;
  const isExact = gold.tokens.length <= 2 && isPersonal(question);
  return isExact ? named : [...named, ...locateParaphrase(passage, gold)];
}

/** Where a text gives one of the wordings: as it is written or, failing that, in another form. */
export function mentionsOf(
  passage: Passage,
  key: AnswerKey,
  wordings: readonly Wording[],
): Range[] {
  const mayEcho = !isClosed(key) && passage.tokens.length > BARE;
  const exact: Range[] = [];
  for (const { target } of wordings) {
    for (const range of passage.locate(target)) {
      if (!mayEcho || !echoesQuestion(passage, range)) exact.push(range);
    }
  }
  return exact.length > 0 ? exact : wordings.flatMap((each) => otherForms(passage, key, each));
}
