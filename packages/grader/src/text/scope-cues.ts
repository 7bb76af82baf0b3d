import { type Cue, type CueTable, cueTable } from "./cues.js";

const LISTS = {
  /** Denies what follows, and the subject if it follows a verb. */
  not: `not, never, no, neither, none of, nothing, nowhere, without, hardly, unable, failed to,
    no way, far from`,
  /** Denies what follows only. */
  instead: `rather than, instead of, as opposed to, unlike, except, excluding, other than,
    apart from, not to be confused with, ruled out, skipped, missed, anything but,
    avoid, avoids, refuse to, refuses to,
    steer clear of, steers clear of, stay away from, stays away from`,
  ended: "no longer, no more",
  /** Denies its subject, or what was said just before. */
  wrong: `wrong, incorrect, false, untrue, mistake, mistaken, typo, error, outdated, out of date,
    obsolete,  retracted, misspoke, joke, joking, fell through, took that back,
    took it back, called off, decided against, changed your mind`,
  /** Denies that something is avoided. */
  harmless: "fine, safe, harmless, can eat, can have, is okay, are okay",
  /** Takes back everything said so far. */
  correction: `scratch that, i mean, i meant, make that, correction, no wait, wait no, wait,
    actually no, or rather, on second thought, on second thoughts, just kidding, my mistake`,
  former: `used to, formerly, originally, initially, at first, at one point, at one time,
    back then, in the past, at the time, started at, started as, started out, started off,
    started with, began at, began as, first said, first told, first mentioned, before that,
    before then, prior to that, until recently, up from, down from`,
  /** As `former`, except of the telling: "You mentioned earlier that". */
  earlier: "previously, earlier, once",
  /** As `former`, when the question or the text speaks of "this" one. */
  lastPeriod: "last year, last season, last month, last week, last term, last time",
  /** As `former`, of a noun. */
  old: `your old, the old, her old, his old, their old, previous, former, prior, original,
    initial, ex, your earlier, the earlier, an earlier`,
  /** What went before it in the past tense is over. */
  until: "before, until, till, prior to",
  /** Its object is over. */
  leaving: `sold, left, quit, gave up, given up, stopped, cancelled, dropped, replaced, replacing,
    swapped, traded, traded in, ditched, abandoned, got rid of, removed, returned, leaving,
    selling, quitting, giving up, moved out of, moved away, closed, expired, crossed off,
    resigned from, retired from, fired from, laid off from, turned down, rejected, passed on,
    you declined, outgrew, outgrown, scrapped, gave away, given away, died, passed away,
    ran out of, run out of`,
  change: `moved, moving, changed, switched, switching, relocated, rescheduled, postponed, pushed,
    shifted, updated, upgraded, corrected, revised, renamed, raised, increased, rose, risen, grew,
    grown, reduced, lowered, fell, fallen, dropped to, dropped from, went up, went down, gone up,
    gone down, cut, transferred, became, repainted, promoted`,
  from: "from",
  current: `now, currently, nowadays, these days, today, at present, at the moment, current,
    presently, your new, the new, since then, in the end, ended up, eventually, ultimately, later,
    afterwards, subsequently`,
  supposed: `considered, considering, thinking about, thinking of, thought about, planned,
    planning to, plan to, plans to, wanted, want to, wish, wished, hoped, hoping, hope to,
    dream of, dreamed, dreamt, would have, would like, would love, supposed to, meant to,
    intended, toyed with, quoted, listed at, list price, asking price, advertised, estimated, budgeted, expected, aiming for, imagine, suppose,
    hypothetically, hypothetical, tempted to, might _ to, might get, might try, might buy, an idea, a plan`,
  /** Before a verb in the past tense, it did not happen. */
  nearly: "nearly, almost",
  condition: "if, unless",
  aside: `whether, for example, for instance, e g, such as, you asked, you are asking, you ask,
    your question, compared to, compared with, versus, vs, give or take, plus or minus`,
  /** Says nothing, and bears on nothing around it. */
  pleasantry: `hope that helps, hope this helps, hope it helps, thanks for asking,
    thank you for asking, great question, good question, nice question, good luck, good news,
    have a _ day, sorry for the _, sorry for any _, apologies for the _, apologies for any _,
    please double check, help further, final answer, short answer`,
  /** Idioms that would otherwise be read as one of the above. */
  none: `not only, not just, no doubt, without a doubt, without doubt, no problem, no worries,
    not a problem, none other than, nothing but, no less than, no fewer than, no more than,
    not forget, not to mention, not least, if i am not mistaken, if i recall, if i remember,
    if memory serves, unless i am mistaken, originally from, are used to, is used to, got used to,
    once a, once again, once more, at once, just once, only once, not changed from,
    not moved from, never left, not left, can not wait, not wait, as planned, as expected,
    not stop, never miss, never misses, not get enough, not go wrong, anywhere from, somewhere from, anything from, ranges from, ranging from,
    no other, nothing beats, nothing compares, nothing comes close,
    nothing else comes, nothing tops, not beat, not resist, never tire, never tires, earlier that,
    nearly doubled, almost doubled, nearly tripled, almost tripled, nearly halved,
    almost halved, you asked for, you asked me to`,
} as const;

/** How a cue bears on the words around it. */
export type Scope = keyof typeof LISTS;

export type ScopeCue = Cue<Scope>;

export const SCOPE_CUES: CueTable<Scope> = /* @__PURE__ */ cueTable("scope", "word", LISTS);
