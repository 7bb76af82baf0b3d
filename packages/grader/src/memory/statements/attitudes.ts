import { type Cue, type CueTable, cueTable } from "../../text/cues.js";
import { Role } from "../../text/lexicon.js";
import type { Passage } from "../../text/passage.js";
import { clauseOf } from "../../text/reach.js";
import { looksPast } from "../../text/stem.js";
import {
  isMarked,
  isNovel,
  Mark,
  Pause,
  plays,
  type Range,
  type Token,
  tokenAt,
} from "../../text/token.js";
import { wordSet } from "../../text/word-list.js";
import { yesOrNo } from "./yes-or-no.js";

/** Words that say whether somebody keeps an activity up. */
export interface Attitude extends Range {
  readonly continues: boolean;
  /** It was taken up again, which overrides whatever went before. */
  readonly resumes?: boolean;
}

export const ATTITUDE_CUES: CueTable<string> = /* @__PURE__ */ cueTable("attitude", "stem", {
  stopped: `stop, quit, give up, give _ up, give _ _ up, drop, abandon, ditch, cease, discontinue,
    end, lose interest, lose _ interest, lose your _ for, lose _ appeal, lose _ charm, lose the _ for, go off,
    move on, move away, walk away, step away, drift away, over it, are over, is over, done with,
    finished with, through with, tire of, bore, sick of, fed up, hate, dislike, detest, loathe,
    behind you, in the past, of the past, retire, hang up, pack in, pack _ in, put _ aside, set aside,
    set _ aside, shelve, fall out of, out of love, out of favour, grow out of, outgrow, outgrown,
    cool on, sour on, fade, fizzle, wane, wear off, swear off, sworn off, swore off, call it quits,
    turn your back, change your mind, by the wayside, had enough of, last straw, throw in the towel, threw in the towel, dump, days are over, switch from,
    former, put off, put _ off, let _ go, leave _ behind, dull, tedious, a chore, awful, gone cold,
    turn against, negative, indifferent, burn out, burnt out, history`,
  resumed: `resume, restart, take _ up again, take up _ again, pick _ back up, pick _ up again,
    back into, back to, back at, back on, return to, start again, start _ again, rekindle`,
  continuing: `still, love, enjoy, like, adore, keen, into, fond, fan, favourite, passion, passionate,
    enthusiastic, enthusiast, enthusiasm, interest, continue, remain, keep, carry on, stick with,
    stuck with, going strong, hooked, devoted, dedicated, committed, avid, obsessed, crazy about,
    mad about, care for, relish, delight, joy, fun, happy, positive, positively, regularly, active,
    ongoing, as ever, than ever, as always, your thing, for you, stand, appeal, part of your,
    look forward, every week, every weekend, every day, all the time, daily, weekly, most days,
    most weekends, hobby, same, unchanged, not get enough,
    not change, nothing has changed, not change your mind, wonderful, great, brilliant, fantastic,
    amazing, enjoyable, rewarding, thrilled, excited, delighted, swear by, cherish, treasure, never miss`,
  none: `would like, would you like, look like, sound like, seem like, feel like, happy to, end up,
    would love, last time, back in`,
});

/** The object of a cue is one of these, or else it is some other pastime. */
const GENERAL = /* @__PURE__ */ wordSet(`
  hobby hobbies sport activity pastime thing things one weekend lot bit while time year years month
  months week weeks days ago altogether good strong doing going big huge new playing practising back
  couple few recently`);
const UNSTATED = Mark.aside | Mark.hypothetical | Mark.attributed | Mark.retracted;

/** Whether a cue speaks of another pastime, as in "you now enjoy pottery". */
function isAboutOther(
  passage: Passage,
  cue: Cue<string>,
  cueWords: ReadonlySet<number>,
  subject: Uint8Array,
): boolean {
  const { tokens } = passage;
  const { first, last } = clauseOf(passage.parsed, cue.first);
  const isOther = (index: number): boolean => {
    const token = tokenAt(tokens, index);
    const isGeneral = token.digits || GENERAL.has(token.word) || token.word.endsWith("ly");
    return (
      index <= last && isNovel(token) && !isGeneral && !cueWords.has(index) && subject[index] === 0
    );
  };
  const isArticle = ({ roles }: Token): boolean =>
    (roles & (Role.determiner | Role.pronoun)) === Role.determiner;
  const near = subject.subarray(Math.max(first, cue.first - 8), Math.min(last, cue.last + 8) + 1);
  if (near.includes(1) && cue.meaning !== "stopped") return false;
  if (isOther(first) && plays(tokenAt(tokens, first + 1), Role.auxiliary)) return !near.includes(1);
  let object = cue.last + 1;
  while (object < cue.last + 4 && (cueWords.has(object) || isArticle(tokenAt(tokens, object))))
    object++;
  return isOther(object) && subject[object + 1] !== 1;
}

function attitudeOf(
  { tokens }: Passage,
  cue: Cue<string>,
  cueWords: ReadonlySet<number>,
): Attitude | undefined {
  const [token, next] = [tokenAt(tokens, cue.first), tokenAt(tokens, cue.last + 1)];
  const isPositive = cue.meaning !== "stopped";
  if (isMarked(token, UNSTATED) || (isPositive && isMarked(token, Mark.former))) return undefined;
  // In "you still hate it" and "you still don't knit", what follows decides.
  const defers = cueWords.has(cue.last + 1) || tokenAt(tokens, cue.last + 2).word === "not";
  if (token.word === "still" && defers) return undefined;
  const isIdiom = /^(?:not|nothing|never)$/.test(token.word);
  const hasNone = next.word === "no" && next.pause === Pause.space;
  const isDenied = !isIdiom && (isMarked(token, Mark.negated) || hasNone);
  const resumes = cue.meaning === "resumed" && !isDenied;
  return { first: cue.first, last: cue.last, continues: isPositive !== isDenied, resumes };
}

/** What each clause says of the activity that `subject` covers, in order. */
export function attitudesIn(passage: Passage, subject: Uint8Array): Attitude[] {
  const { tokens } = passage.parsed;
  const cues = passage.cues(ATTITUDE_CUES).filter(({ meaning }) => meaning !== "none");
  const cueWords = new Set(cues.flatMap(({ first, last }) => [first, last]));
  const byClause = new Map<number, Attitude>();
  // A word of stopping rules its clause: "your interest has faded", "you never stopped loving it".
  const ranked = [...cues.filter(({ meaning }) => meaning !== "continuing"), ...cues];
  for (const cue of ranked) {
    const { clause } = tokenAt(tokens, cue.first);
    if (byClause.has(clause) || isAboutOther(passage, cue, cueWords, subject)) continue;
    const attitude = attitudeOf(passage, cue, cueWords);
    if (attitude) byClause.set(clause, attitude);
  }
  return [...byClause.values()].sort((a, b) => a.first - b.first);
}

/** Liking in the past tense gives way to whatever comes after it: "You loved it, then quit". */
export function isPastLiking(passage: Passage, { first, continues }: Attitude): boolean {
  const token = tokenAt(passage.tokens, first);
  const isPastVerb =
    /^(?:loved|enjoyed|liked|adored)$/.test(token.word) && !isMarked(token, Mark.negated);
  return continues && (isPastVerb || clauseOf(passage.parsed, first).past);
}

/** "Not any more", "not now", "you used to". */
function saysItIsOver(tokens: readonly Token[], index: number): boolean {
  const token = tokenAt(tokens, index);
  const before = tokenAt(tokens, index - 1).word;
  if (token.word === "used") return isMarked(token, Mark.former);
  if (token.word === "now") return before === "not";
  const isAnyMore = token.word === "anymore" || (token.word === "more" && before === "any");
  return (isAnyMore || token.word === "longer") && isMarked(token, Mark.negated);
}

/** With no word of liking or stopping: "You don't surf now", "You used to", "You surf a lot". */
export function impliedAttitude(passage: Passage, subject: readonly Range[]): Attitude | undefined {
  const text = passage.parsed;
  const { tokens } = text;
  const inClause = (index: number, continues: boolean): Attitude => {
    const { first, last } = clauseOf(text, index);
    return { first, last, continues };
  };
  const over = tokens.findIndex((_, index) => saysItIsOver(tokens, index));
  if (over >= 0) return inClause(over, false);
  for (const { first } of subject) {
    const scope = passage.scopeAt(first);
    if (scope === "negated" || scope === "superseded") return inClause(first, false);
    const clause = clauseOf(text, first);
    const verb = tokenAt(tokens, clause.first + 1);
    const isPresent = !looksPast(verb.word) && !plays(verb, Role.past | Role.reporting);
    const isHabit = tokenAt(tokens, clause.first).word === "you" && first - clause.first <= 2;
    if (scope === "asserted" && isHabit && isPresent) return inClause(first, true);
  }
  return undefined;
}

/** What an opening yes or no says, which depends on how the question was put. */
export function repliedAttitude(passage: Passage): Attitude | undefined {
  const reply = yesOrNo(passage);
  if (reply === undefined) return undefined;
  const asksIfStopped = passage.asked
    .cues(ATTITUDE_CUES)
    .some(({ meaning }) => meaning === "stopped");
  return { first: 0, last: 0, continues: reply !== asksIfStopped };
}
