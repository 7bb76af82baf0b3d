import { match, mismatch, notAsserted } from "../memory/evidence.js";
import type { Credit } from "../memory/pipeline.js";
import { type Cue, type CueTable, cueTable } from "../text/cues.js";
import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { clauseOf } from "../text/reach.js";
import { Pause, plays, type Range, someIn, tokenAt } from "../text/token.js";
import type { Options } from "./options.js";
import { winnerAgainst } from "./roles.js";
import { isTerse } from "./strictness.js";

/** An option, where a text names it. */
interface Named extends Range {
  readonly option: number;
}

/** The two ends of each scale that things are compared on. */
export const COMPARISON_CUES: CueTable<string> = /* @__PURE__ */ cueTable("comparison", "word", {
  early: "first, earlier, earliest, before, sooner, prior to, older, oldest, followed by",
  late: `last, later, latest, after, afterwards, second, more recently, most recently, more recent,
    most recent, newer, newest, younger, youngest, then`,
  more: `more, most, bigger, biggest, larger, largest, higher, highest, longer, longest, greater,
    taller, tallest, heavier, faster, dearer, pricier, better, further, farther`,
  less: `less, least, fewer, smaller, smallest, lower, lowest, shorter, shortest, lighter, slower,
    cheaper, cheapest, worse, closer, nearer`,
  none: "last week, last month, last year, last night, last weekend, at least",
});
const OPPOSITE: Readonly<Record<string, string>> = {
  early: "late",
  late: "early",
  more: "less",
  less: "more",
};

function namedIn({ parsed: { tokens } }: Passage, { stems }: Options): Named[] {
  const named: Named[] = [];
  tokens.forEach(({ stem, clause }, at) => {
    const option = stems.findIndex((own) => own.includes(stem));
    if (option < 0) return;
    const previous = named.at(-1);
    const runsOn = previous?.option === option && tokenAt(tokens, previous.last).clause === clause;
    if (runsOn) named.pop();
    named.push({ first: runsOn ? previous.first : at, last: at, option });
  });
  return named;
}

/** "The rug and the lamp" and "rug, lamp" name two options and choose neither. */
function arePaired(passage: Passage, left: Named | undefined, right: Named | undefined): boolean {
  if (!left || !right || left.option === right.option) return false;
  if ([left, right].some(({ first }) => passage.scopeAt(first) === "negated")) return false;
  const { tokens } = passage;
  return !someIn(tokens, { first: left.last + 1, last: right.first }, (token, at) => {
    const joins =
      plays(token, Role.determiner) || /^(?:and|or|nor|maybe|perhaps)$/.test(token.word);
    // "The lamp. The rug came later" goes on to say more, where "Lamp. Rug." does not.
    return (token.pause >= Pause.dash && tokens.length > 6) || (at < right.first && !joins);
  });
}

/** The option that a word of comparison speaks of, and whether it says the opposite of it. */
function comparedBy(
  passage: Passage,
  cue: Cue<string>,
  neighbours: readonly (Named | undefined)[],
): { subject: Named; isInverted: boolean } | undefined {
  const text = passage.parsed;
  const own = clauseOf(text, cue.first);
  const [before, after] = neighbours.map((named) =>
    named && clauseOf(text, named.first).sentence === own.sentence ? named : undefined,
  );
  const { word } = tokenAt(text.tokens, cue.first);
  // In "A before B", B is the later one.
  if (after && after.first <= own.last && /^(?:before|after|prior|followed)$/.test(word)) {
    return { subject: after, isInverted: true };
  }
  const isOfBefore = before && before.last >= own.first && word !== "then";
  const subject = isOfBefore ? before : (after ?? before);
  return subject && { subject, isInverted: false };
}

/** The option that each comparison in the text puts at the end of the scale that was asked for. */
function byComparison(passage: Passage, named: readonly Named[], count: number): Named[] {
  const asked = passage.asked.cues(COMPARISON_CUES).find(({ meaning }) => meaning !== "none");
  if (asked === undefined) return [];
  let next = 0;
  return passage.cues(COMPARISON_CUES).flatMap((cue) => {
    while ((named[next]?.first ?? Infinity) < cue.first) next++;
    const isSameEnd = cue.meaning === asked.meaning;
    const scope = passage.scopeAt(cue.first);
    if (!isSameEnd && cue.meaning !== OPPOSITE[asked.meaning]) return [];
    const compared = comparedBy(passage, cue, [named[next - 1], named[next]]);
    if (!compared || scope === "aside" || scope === "hypothetical") return [];
    const { subject, isInverted } = compared;
    if (isSameEnd !== (isInverted !== (scope === "negated"))) return subject;
    if (count > 2) return [];
    const option = 1 - subject.option;
    return (
      [named[next - 1], named[next]].find((each) => each?.option === option) ?? {
        ...subject,
        option,
      }
    );
  });
}

/** Grades a text on the one option that it picks. Nothing comes back if it names none. */
export function gradeChoice(passage: Passage, options: Options): Credit | undefined {
  const all = namedIn(passage, options);
  const [opening] = all;
  if (opening === undefined) return undefined;
  const named = all.filter(
    (one, at) => !arePaired(passage, all[at - 1], one) && !arePaired(passage, one, all[at + 1]),
  );
  const compared = byComparison(passage, named, options.stems.length);
  const stated = named.filter(({ first }) => passage.scopeAt(first) === "asserted");
  const picked = compared[0] ?? stated.slice(0, 2).find((one) => !winnerAgainst(passage, one));
  if (picked === undefined) {
    const scope = named[0] ? passage.scopeAt(named[0].first) : "hedged";
    return notAsserted(passage, named[0] ?? opening, scope === "asserted" ? "negated" : scope);
  }
  if (picked.option !== options.right) {
    const { first, last } = named.includes(picked)
      ? picked
      : clauseOf(passage.parsed, picked.first);
    return mismatch(passage, { first, last }, options.expected);
  }
  const wavers = isTerse(passage) && compared.some(({ option }) => option !== picked.option);
  const isHedged = wavers || passage.stanceOf(picked) === "hedged";
  return isHedged ? notAsserted(passage, picked, "hedged") : match(passage, picked);
}
