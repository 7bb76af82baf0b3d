import type { AnswerKey } from "@tallyproof/core";
import type { Passage } from "../text/passage.js";
import { type Target, targetOf } from "../text/target.js";
import { isClosed } from "./strictness.js";

/** One way to write a key's answer. */
export interface Wording {
  readonly gold: Passage;
  readonly target: Target;
}

const LEAD_IN =
  /^(?:in|on|at|by|from|to|during|since|about|around|approximately|roughly|it(?: i|')s|it was) (?=\S)/i;

/** What sort of thing a name is the name of: the Caucasus Mountains are "the Caucasus". */
const CLASSIFIER =
  /(?<=^(?:[Tt]he )?(?!The )[A-Z]\w{4,}) (?:[Mm]ountains|[Rr]iver|[Dd]esert|[Oo]cean|[Ii]slands?|[Pp]eninsula|[Ee]mpire|[Dd]ynasty|[Ss]tadium|[Ll]anguage|[Ff]amily|[Pp]eople|[Rr]eligion)$/;
const SORT_OF_THING =
  /(?<=\w{4}|\d) (?:period|era|season|tissue|region|area|phase|process|system|style|surname|(?:in )?origin)$/;
const OFFICE =
  /^(?:U\.?S\.? |[a-z]+ )*(?:President|Justice|General|Senator|Governor|Emperor|Admiral|Sir) (?=(?:[A-Z][\w.]+ )*[A-Z]\w{2,}$)/;
/** A name answers without its author or its country: "Emma by Jane Austen", "Perth, Australia". */
const AFTER_NAME =
  /(?<=^\W?[A-Z][^,]*[\w'"’”])(?:(?<=[A-Z]\S+ \S.*|['"’”]) (?:by|in)|,) [A-Z](?:(?! and )[^,])*$/;
/** And a person without a part or a home: "Ida Roe as Emma". But "Roe, Ida" is all name. */
const AFTER_PERSON = /(?<=^[A-Z]\S+(?: [A-Z]\S+)+)(?: (?:as|of|in)|,) (?:the )?[A-Z](?!.* and ).*/;
/** "1632–53". */
const YEARS = /\b(\d\d)(\d\d) ?[-–] ?\1?(\d\d)\b(?![-–])/;

const LONGEST_GOLD = 200;

/** Other ways to write a gold answer, without what it has only for show. */
function plainForms(gold: string, asksWho: boolean): string[] {
  if (gold.length > LONGEST_GOLD) return [];
  const bare = gold.replace(/^["'‘“\s]+|["'’”.,;\s]+$/g, "");
  const unbracketed = bare.replace(/ ?\([^()]*\)/g, "").trim();
  // In a title, "or" offers no choice: "Trick or Treat".
  const choices = /^[A-Z]\S* or [A-Z]\S*$/.test(unbracketed)
    ? []
    : unbracketed.split(/,? or (?!(?:more|less|so|[a-z]+er)$)/);
  return [bare, unbracketed, ...choices].flatMap((form) => [
    form,
    form.replace(LEAD_IN, (lead) => (/^[A-Z]/.test(lead) && /^\S+ \D/.test(form) ? lead : "")),
    form.replace(/ (?:ago|old)$|, if .*/, ""),
    form.replace(CLASSIFIER, ""),
    form.replace(SORT_OF_THING, ""),
    form.replace(OFFICE, ""),
    form.replace(/^An? (?=[a-z])/, ""),
    form.replace(YEARS, "$1$2 and $1$3"),
    form.replace(asksWho ? AFTER_PERSON : AFTER_NAME, ""),
  ]);
}

/** The user says "my", and the assistant answers "your". */
function turned(wording: string): string[] {
  if (!/ (?:my|our) /.test(wording)) return [];
  return ["your", "their", "the"].map((owner) => wording.replace(/\b(?:my|our)\b/g, owner));
}

/** Every wording that counts as a key's answer, read in the English of `passage`. */
export function wordingsOf(passage: Passage, key: AnswerKey): Wording[] {
  const texts = new Set(key.accept ? [key.expected, ...key.accept] : [key.expected]);
  if (!isClosed(key))
    for (const form of [...texts].flatMap((text) => plainForms(text, passage.question.asksWho)))
      texts.add(form);
  const wordings: Wording[] = [];
  for (const text of texts) {
    for (const form of turned(text)) texts.add(form);
    const gold = passage.readAlike(text);
    if (gold.tokens.length === 0) continue;
    wordings.push({ gold, target: targetOf(gold, key.kind === "activity") });
  }
  return wordings;
}
