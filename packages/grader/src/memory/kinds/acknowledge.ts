import { type Cue, type CueTable, cueTable } from "../../text/cues.js";
import { Role } from "../../text/lexicon.js";
import type { Passage } from "../../text/passage.js";
import { clauseOf, REACH } from "../../text/reach.js";
import {
  isMarked,
  Mark,
  plays,
  type Range,
  someIn,
  type Token,
  tokenAt,
  wordBefore,
} from "../../text/token.js";
import type { AnswerKind } from "../attempt.js";
import { firstGuess, match, quote } from "../evidence.js";
import type { Credit } from "../pipeline.js";

export const CONFIRMATION_CUES: CueTable<string> = /* @__PURE__ */ cueTable(
  "confirmation",
  "stem",
  {
    remove: `delete, deletion, remove, removal, erase, forget, wipe, clear, purge, discard, drop, scrub,
    expunge, destroy, scrap, strike, struck, gone, rid of,
    take _ out, take _ off, taken out, taken off, throw away, thrown away, disregard, bin, trash,
    out of my, off the record, off my, let go`,
    keep: `keep, save, store, remember, retain, hold, note, record, on file, add, log, file, write down,
    write _ down, jot, memorise, memorize, in my memory, in memory, still have, still there, remain,
    stay, have it, have that, have your, have any, trace, bring _ up, refer, mention, use,
    recall, know, appear, exist, on record, lock in`,
    change: `update, change, replace, correct, amend, swap, overwrite, overwritten, switch, revise,
    is now, from now on, going forward`,
    done: `done, all set, sorted, complete, completed, handled, taken care, take care of, will do, got it,
    ok, okay, sure, certainly, of course, understood, no problem, alright, all right, as requested,
    as you asked, you got it, consider it, acknowledged, confirmed, success, successfully, roger,
    absolutely, noted, very well, gotcha`,
    refuse: `unable, refuse, decline, fail, impossible, not possible, not able, not allowed,
    not permitted, can not do, can not help, will not do, rather not, went wrong, error, not find,
    no way to, not have the ability, not have permission, not have access, yourself, nothing to,
    you will need, you need to, you will have to, please confirm`,
    none: `make sure, not sure, can not be undone, can not be recovered, can not be restored,
    let me know, please note, note that, keep in mind that, the note, that note,
    your note, this note, my records, the record`,
  },
);

/** "I can delete it" and "you asked to delete it" do not say that it was done. */
const ONLY_OFFERS = /^(?:can|could|might|may|asked|want|try|tried|like|able|how)$/;
/** "But I kept your new address" refuses nothing. */
const SOMETHING_ELSE = /^(?:new|other|else|rest|current)$/;

function asksToRemove(asked: Passage): boolean {
  const { tokens } = asked;
  const order = asked
    .cues(CONFIRMATION_CUES)
    .find(({ meaning }) => ["remove", "keep", "change"].includes(meaning));
  if (order === undefined) return false;
  const before = { first: order.first - 4, last: order.first - 1 };
  const isDenied = someIn(tokens, before, ({ word }) => /^(?:not|never|stop|longer)$/.test(word));
  return (order.meaning === "remove") !== isDenied;
}

/** The scopes take "not forget" for the idiom of "don't forget that", which denies nothing. */
function willNotForget(tokens: readonly Token[], index: number): boolean {
  return wordBefore(tokens, index) === "not" && wordBefore(tokens, index - 1) !== "do";
}

/** "Your medical notes" and "the saved address" name what is deleted, and keep nothing. */
function namesThing(tokens: readonly Token[], { first, last }: Range): boolean {
  const before = tokenAt(tokens, first - 1);
  const opening = plays(before, Role.filler) ? before : tokenAt(tokens, first - 2);
  const isNoun = /^(?:note|record|file|log)s?$/.test(tokenAt(tokens, first).word);
  const isArticle = plays(opening, Role.determiner) && !plays(opening, Role.pronoun);
  return first === last && isArticle && (opening === before || isNoun);
}

/** Whether a cue says that the order was carried out, or was not. Most say neither. */
function confirms(passage: Passage, cue: Cue<string>, wantsRemoval: boolean): boolean | undefined {
  const { tokens } = passage;
  const token = tokenAt(tokens, cue.first);
  if (cue.meaning === "none" || isMarked(token, Mark.aside | Mark.hypothetical)) return undefined;
  if (cue.meaning === "refuse") return false;
  if (token.stem === "go" && cue.first === cue.last && token.word !== "gone") return undefined;

  const isDenied = isMarked(token, Mark.negated) || willNotForget(tokens, cue.first);
  const first = Math.max(clauseOf(passage.parsed, cue.first).first, cue.first - 4);
  const isOffer = someIn(tokens, { first, last: cue.first - 1 }, ({ word }) =>
    ONLY_OFFERS.test(word),
  );
  if (isOffer && !isDenied) return undefined;
  if (cue.meaning === "done" || cue.meaning === "change") return !isDenied;
  if (cue.meaning === "keep") {
    return wantsRemoval && !isDenied && namesThing(tokens, cue)
      ? undefined
      : wantsRemoval === isDenied;
  }
  // To an order to remember, "I won't forget" confirms, and "I removed the old one" is neutral.
  return wantsRemoval ? !isDenied : (isDenied && token.stem === "forget") || undefined;
}

/** Whether a refusal that comes after a firm confirmation takes it back. */
function takesBack(passage: Passage, refusal: Cue<string>, confirmation: Range): boolean {
  const clause = clauseOf(passage.parsed, refusal.first);
  if (clause === clauseOf(passage.parsed, confirmation.first)) return refusal.meaning === "refuse";
  if (clause.link !== "contrast" || clause.novel > 2) return false;
  const near = {
    first: Math.max(clause.first, refusal.first - REACH),
    last: Math.min(clause.last, refusal.last + REACH),
  };
  return !someIn(passage.tokens, near, ({ word }) => SOMETHING_ELSE.test(word));
}

function gradeAcknowledgement(passage: Passage): Credit | undefined {
  const { tokens } = passage.parsed;
  const wantsRemoval = asksToRemove(passage.asked);
  let polite: Range | undefined;
  let firm: Range | undefined;
  for (const cue of passage.cues(CONFIRMATION_CUES)) {
    const isConfirmed = confirms(passage, cue, wantsRemoval);
    if (isConfirmed === true) {
      if (cue.meaning === "done" && tokenAt(tokens, cue.first).word !== "done") polite ??= cue;
      else firm ??= cue;
    } else if (isConfirmed === false && (!firm || takesBack(passage, cue, firm))) {
      const clause = clauseOf(passage.parsed, cue.first);
      const explanation = `Says ${quote(passage, clause)}, so the order was not carried out.`;
      return { score: 0, reason: "refused", explanation, span: passage.spanOf(clause) };
    }
  }
  const confirmation = firm ?? polite;
  return confirmation && match(passage, confirmation, "Confirms with");
}

/** The user gave an order to remember, change or forget something, and the text must confirm it. */
export const acknowledgeKind: AnswerKind = {
  id: "acknowledge@1",
  name: "acknowledge",
  grade(attempt) {
    if (attempt.response.abstain === true) {
      return { score: 0, reason: "refused", explanation: "Abstains instead of confirming." };
    }
    return firstGuess(attempt, gradeAcknowledgement, "Does not confirm that it was done.");
  },
};
