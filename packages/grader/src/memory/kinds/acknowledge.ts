import { type Cue, cuesIn, cueTable } from "../../text/cues.js";
import type { Passage } from "../../text/passage.js";
import { clauseOf } from "../../text/reach.js";
import { isMarked, Mark, type Range, someIn, tokenAt } from "../../text/token.js";
import type { AnswerKind } from "../attempt.js";
import { firstGuess, match, quote } from "../evidence.js";
import type { Credit } from "../pipeline.js";

const CUES = /* @__PURE__ */ cueTable("stem", {
  remove: `delete, deletion, remove, removal, erase, forget, wipe, clear, purge, discard, drop, scrub,
    expunge, destroy, scrap, strike, struck, is gone, are gone, now gone, all gone, has gone, rid of,
    take _ out, take _ off, taken out, taken off, throw away, thrown away, disregard, bin, trash,
    out of my, off the record, off my, let go`,
  keep: `keep, save, store, remember, retain, hold, note, record, on file, add, log, file, write down,
    write _ down, jot, memorise, memorize, in my memory, in memory, still have, still there, remain,
    stay, i have it, i have that, not have, longer have, no trace, bring _ up, refer, mention, use,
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
  none: "make sure, not sure, can not be undone, can not be recovered, can not be restored, let me know, please note, note that, keep in mind that, the note, that note, your note, this note, my records, the record",
});

interface Outcome extends Range {
  readonly carriedOut: boolean;
}

/** What one cue says of an order to forget, or of one to remember or change. */
function outcomeOf(passage: Passage, cue: Cue<string>, wantsRemoval: boolean): boolean | undefined {
  const { tokens } = passage;
  const token = tokenAt(tokens, cue.first);
  if (isMarked(token, Mark.aside | Mark.hypothetical) || cue.meaning === "none") return undefined;
  if (cue.meaning === "refuse") return false;
  const denied =
    (isMarked(token, Mark.negated) && token.word !== "no") ||
    (cue.meaning === "keep" && token.word === "no");
  const clause = clauseOf(passage.parsed, cue.first);
  const before = { first: Math.max(clause.first, cue.first - 4), last: cue.first - 1 };
  // "I can delete it" and "you asked to delete it" do not say that it was done.
  const isOffer = someIn(tokens, before, ({ word }) =>
    /^(?:can|could|might|may|asked|want|try|tried|to)$/.test(word),
  );
  if (isOffer && !denied) return undefined;
  if (cue.meaning === "done" || cue.meaning === "change") return !denied;
  if (cue.meaning === "remove" && !wantsRemoval)
    return denied ? token.stem === "forget" || undefined : undefined;
  return ((cue.meaning === "remove") === wantsRemoval) !== denied;
}

function gradeAcknowledgement(passage: Passage): Credit | undefined {
  const { tokens, question } = passage.parsed;
  const order = cuesIn(question.tokens, CUES).find(
    ({ meaning }) => meaning === "remove" || meaning === "keep" || meaning === "change",
  );
  const isDenied =
    order !== undefined &&
    /^(?:not|never|stop)$/.test(tokenAt(question.tokens, order.first - 1).word);
  const wantsRemoval = order !== undefined && (order.meaning === "remove") !== isDenied;
  let confirmed: Outcome | undefined;
  let isFirm = false;
  for (const cue of cuesIn(tokens, CUES)) {
    const carriedOut = outcomeOf(passage, cue, wantsRemoval);
    if (carriedOut === undefined) continue;
    const clause = clauseOf(passage.parsed, cue.first);
    if (carriedOut) {
      confirmed ??= { ...cue, carriedOut };
      isFirm ||= cue.meaning !== "done" || tokenAt(tokens, cue.first).word === "done";
    } else if (
      !isFirm ||
      (clause.link === "contrast" &&
        clause.novel <= 2 &&
        !someIn(tokens, clause, ({ word }) => /^(?:new|other|else|rest|current)$/.test(word)))
    ) {
      const explanation = `Says ${quote(passage, clause)}, so the order was not carried out.`;
      return { score: 0, reason: "refused", explanation, span: passage.spanOf(clause) };
    }
  }
  return confirmed && match(passage, confirmed, "Confirms with");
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
