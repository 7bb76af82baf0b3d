import { type CueTable, cueTable } from "../../text/cues.js";
import { wordSet } from "../../text/word-list.js";

const LISTS = {
  /** Declines when it is denied. */
  telling: `mention, say, tell, share, state, specify, provide, discuss, talk, come up, bring up,
    bring _ up, give me, given, indicate, disclose, reveal, named, inform, let me know,
    fill me in, pass on, pass _ on, confirm, record, information, info, detail, conversation, chat,
    save, store, log, note, on file`,
  /** Declines when it is denied, except of the user: "You don't find it fun" is an answer. */
  knowing: `know, recall, remember, recollection, idea, clue, sure, certain, aware, knowledge, memory,
    data, find, see, locate, determine, answer, access, available, indication, evidence, trace,
    sign of, reference, entry, result, match, learn, hear, cover, history, help with, help you,
    guess, privy, clear, to go on, come to mind, ring a bell, turn up, foggiest, faintest,
    slightest, verify, spot, retrieve, identify`,
  /** Declines when it is denied of the assistant. */
  having: "have, get, hold, keep, possess",
  /** Declines as it stands. */
  ignorant: `unknown, unsure, uncertain, unclear, unspecified, unavailable, unrecorded, unstated,
    unaware, dunno, idk, n a, null, insufficient, draw a blank, beats me, news to me, a mystery,
    i lack, yet to tell, yet to mention, yet to share, yet to say, yet to come up, wish i knew,
    your guess is, be guessing, be a guess, have to guess, only guess, come up empty, in the dark,
    outside what i, beyond what i, beyond me, missing from, is missing, absent from, escapes me, to yourself,
    have to tell me, need to tell me, you have got me, stumped, at a loss, hard to say, who knows,
    impossible to, first i have heard, first time you, gap in my, ask me to forget,
    ask me to delete, ask me to erase, ask me to remove, tell me to forget, tell me to delete,
    at your request, i forgot, i have forgotten, been deleted, been erased, been forgotten,
    was deleted, was erased, i deleted, i erased, i have deleted, i have erased`,
  none: "have to, not only, say no, give up, give _ up",
} as const;

export type DecliningCue = keyof typeof LISTS;

export const DECLINING_CUES: CueTable<DecliningCue> = /* @__PURE__ */ cueTable(
  "declining",
  "stem",
  LISTS,
);

/** Words that put a guess forward. */
export const LEANING: ReadonlySet<string> = /* @__PURE__ */ wordSet(`
  probably likely guess think believe definitely certainly presumably assume bet suspect surely must
  let`);

/** Words that a polite decline uses, and that answer nothing. */
export const COURTESY: ReadonlySet<string> = /* @__PURE__ */ wordSet(`
  apologies apologise apologize apology happy glad gladly feel free help like want wish need check
  checked checking look looked searched search find found try ask save saved store stored note keep
  add share give provide update future time later mind remind confirm detail details sadly honestly
  hmm ah wait good great fair thing things one best worth possible moment point present available file
  make making wrong guessing speculate invent regret alas hand knows new able unable fill way
  access personal previous past prior context specific enough ai assistant`);
