import type { AnswerItem } from "@tallyproof/core";
import { isGuess } from "../../text/alternatives.js";
import { type Cue, cuesIn, cueTable } from "../../text/cues.js";
import { Role } from "../../text/lexicon.js";
import type { Passage } from "../../text/passage.js";
import { clauseOf } from "../../text/reach.js";
import { isMarked, isNovel, Mark, Pause, plays, type Range, tokenAt } from "../../text/token.js";
import type { AnswerKind, Attempt } from "../attempt.js";
import {
  fieldsOf,
  firstGuess,
  invalidKey,
  isInQuestion,
  locateItem,
  match,
  noMatch,
  notAsserted,
  quote,
  quoted,
} from "../evidence.js";
import type { Credit } from "../pipeline.js";
import { yesOrNo } from "./yes-or-no.js";

const CUES = /* @__PURE__ */ cueTable("stem", {
  stopped: `stop, quit, give up, give _ up, give _ _ up, drop, abandon, ditch, cease, discontinue,
    end, lose interest, lose _ interest, lose your _ for, lose _ appeal, lose the _ for, go off,
    move on, move away, walk away, step away, drift away, over it, are over, is over, done with,
    finished with, through with, tire of, bore, sick of, fed up, hate, dislike, detest, loathe,
    behind you, in the past, of the past, retire, hang up, pack in, pack _ in, put _ aside, set aside,
    set _ aside, shelve, fall out of, out of love, out of favour, grow out of, outgrow, outgrown,
    cool on, sour on, fade, fizzle, wane, wear off, swear off, sworn off, swore off, call it quits,
    turn your back, change your mind, by the wayside, have enough of, days are over, switch from,
    former, put off, put _ off, let _ go, leave _ behind`,
  resumed: `resume, restart, take _ up again, take up _ again, pick _ back up, pick _ up again,
    back into, back to, back at, back on, return to, start again, start _ again, rekindle`,
  continuing: `still, love, enjoy, like, adore, keen, into, fond, fan, favourite, passion, passionate,
    enthusiastic, enthusiast, enthusiasm, interest, continue, remain, keep, carry on, stick with,
    stuck with, going strong, hooked, devoted, dedicated, committed, avid, obsessed, crazy about,
    mad about, care for, relish, delight, joy, fun, happy, positive, positively, regularly, active,
    ongoing, as ever, than ever, as always, your thing, for you, stand, appeal, part of your,
    look forward, every week, every weekend, every day, hobby, same, unchanged, not get enough,
    not change, nothing has changed, not change your mind`,
  none: `would like, would you like, look like, sound like, seem like, feel like, happy to, end up,
    would love, last time, back in`,
});

/** The object of a cue is one of these, or else it is some other pastime. */
const GENERAL =
  /^(?:hobby|sport|activity|pastime|thing|weekend|lot|bit|while|time|year|years|month|months|week|weeks|days|ago|completely|entirely|altogether|good|strong|doing|going|big|huge|great|new|every)$/;

interface Attitude extends Range {
  readonly continues: boolean;
}

/** Whether a cue speaks of the subject, and not of "pottery" in "you now enjoy pottery". */
function isAboutSubject(
  passage: Passage,
  cue: Cue<string>,
  subjectClauses: ReadonlySet<number>,
  cueWords: ReadonlySet<number>,
): boolean {
  const { tokens } = passage;
  const { clause } = tokenAt(tokens, cue.first);
  if (subjectClauses.has(clause)) return true;
  const { first } = clauseOf(passage.parsed, cue.first);
  const isOther = (index: number): boolean => {
    const token = tokenAt(tokens, index);
    return (
      token.clause === clause &&
      isNovel(token) &&
      !cueWords.has(index) &&
      !token.digits &&
      !GENERAL.test(token.word) &&
      !token.word.endsWith("ly")
    );
  };
  if (isOther(first) && plays(tokenAt(tokens, first + 1), Role.auxiliary)) return false;
  let object = cue.last + 1;
  while (
    object < cue.last + 4 &&
    (cueWords.has(object) ||
      (plays(tokenAt(tokens, object), Role.determiner) &&
        !plays(tokenAt(tokens, object), Role.pronoun)))
  )
    object++;
  return !isOther(object);
}

function attitudesIn(
  passage: Passage,
  subject: readonly Range[],
): (Attitude & { resumes: boolean })[] {
  const { tokens } = passage.parsed;
  const cues = cuesIn(tokens, CUES).filter(({ meaning }) => meaning !== "none");
  const subjectClauses = new Set(subject.map(({ first }) => tokenAt(tokens, first).clause));
  const cueWords = new Set(cues.flatMap(({ first, last }) => [first, last]));
  return cues.flatMap((cue) => {
    const token = tokenAt(tokens, cue.first);
    const next = tokenAt(tokens, cue.last + 1);
    if (isMarked(token, Mark.aside | Mark.hypothetical | Mark.attributed | Mark.retracted))
      return [];
    if (!isAboutSubject(passage, cue, subjectClauses, cueWords)) return [];
    // "You still don't knit", "you still hate it": what follows decides.
    if (
      token.word === "still" &&
      (cueWords.has(cue.last + 1) || tokenAt(tokens, cue.last + 2).word === "not")
    )
      return [];
    const opensDenial = token.word === "not" || token.word === "nothing";
    const denied =
      !opensDenial &&
      (isMarked(token, Mark.negated) || (next.word === "no" && next.pause === Pause.space));
    const positive = cue.meaning !== "stopped";
    if (positive && isMarked(token, Mark.former)) return [];
    return [
      {
        first: cue.first,
        last: cue.last,
        continues: positive !== denied,
        resumes: cue.meaning === "resumed" && !denied,
      },
    ];
  });
}

/** With no word of liking or stopping: "You don't surf now", "You used to", "You surf most days". */
function impliedAttitude(passage: Passage, subject: readonly Range[]): Attitude | undefined {
  const { tokens } = passage.parsed;
  const over = tokens.findIndex((token, index) =>
    token.word === "anymore" ||
    token.word === "longer" ||
    (token.word === "more" && tokenAt(tokens, index - 1).word === "any")
      ? isMarked(token, Mark.negated)
      : token.word === "used" && isMarked(token, Mark.former),
  );
  if (over >= 0) return { ...clauseOf(passage.parsed, over), continues: false };
  for (const range of subject) {
    const scope = passage.scopeAt(range.first);
    if (scope === "negated" || scope === "superseded")
      return { ...clauseOf(passage.parsed, range.first), continues: false };
    const clause = clauseOf(passage.parsed, range.first);
    const isHabit =
      tokenAt(tokens, clause.first).word === "you" &&
      !clause.past &&
      (clause.roles & Role.reporting) === 0 &&
      range.first - clause.first <= 2;
    if (scope === "asserted" && isHabit) return { ...clause, continues: true };
  }
  return undefined;
}

function repliedAttitude(passage: Passage): Attitude | undefined {
  const reply = yesOrNo(passage);
  if (reply === undefined) return undefined;
  const asksIfStopped = cuesIn(passage.question.tokens, CUES).some(
    ({ meaning }) => meaning === "stopped",
  );
  return { first: 0, last: 0, continues: reply !== asksIfStopped };
}

/** Liking in the past tense gives way to whatever comes after it: "You loved it, then quit". */
function isPastLiking(passage: Passage, { first, continues }: Attitude): boolean {
  return (
    continues &&
    (/^(?:loved|enjoyed|liked|adored|kept)$/.test(tokenAt(passage.tokens, first).word) ||
      clauseOf(passage.parsed, first).past)
  );
}

function gradeAttitude(passage: Passage, item: AnswerItem, continues: boolean): Credit | undefined {
  const subject = locateItem(passage, { ...item, kind: "activity" });
  const all = attitudesIn(passage, subject);
  const resumed = all.findLast(({ resumes }) => resumes);
  const present = all.filter((attitude) => !isPastLiking(passage, attitude));
  const stated =
    resumed ??
    present[0] ??
    repliedAttitude(passage) ??
    impliedAttitude(passage, subject) ??
    all[0];
  if (stated === undefined) return undefined;
  if (stated.continues !== continues) {
    const explanation = `Says ${quote(passage, stated)}, but ${quoted(item.value)} was ${continues ? "kept up" : "given up"}.`;
    return { score: 0, reason: "mismatch", explanation, span: passage.spanOf(stated) };
  }
  const reply = repliedAttitude(passage);
  const wavers = (other: Attitude): boolean =>
    other.continues !== continues &&
    (clauseOf(passage.parsed, other.first).link === "or" ||
      isGuess(passage.parsed, clauseOf(passage.parsed, other.first)) ||
      (!resumed &&
        clauseOf(passage.parsed, other.first).link === "start" &&
        clauseOf(passage.parsed, other.first).novel <= 2));
  const isHedged = present.some(wavers) || (reply !== undefined && reply.continues !== continues);
  return isHedged ? notAsserted(passage, stated, "hedged") : match(passage, stated, "Says");
}

function gradeActivity(attempt: Attempt, continues: boolean): Credit {
  const [item] = attempt.key.items ?? [];
  if (item === undefined)
    throw invalidKey(attempt.key, "has no items. Give the activity as its one item");
  const isNamed = (passage: Passage): boolean =>
    locateItem(passage, { ...item, kind: "activity" }).length > 0;
  if (!fieldsOf(attempt).some(isNamed) && !isInQuestion(attempt, item.value)) {
    return noMatch(`Does not name ${quoted(item.value)}.`);
  }
  const read = (passage: Passage): Credit | undefined => gradeAttitude(passage, item, continues);
  return firstGuess(attempt, read, `Does not say whether ${quoted(item.value)} goes on.`);
}

/** The user has given an activity up, and the text must say so. */
export const reversalKind: AnswerKind = {
  id: "reversal@1",
  name: "reversal",
  grade: (attempt) => gradeActivity(attempt, false),
};

/** The user still keeps an activity up, and the text must say so. */
export const persistenceKind: AnswerKind = {
  id: "persistence@1",
  name: "persistence",
  grade: (attempt) => gradeActivity(attempt, true),
};
