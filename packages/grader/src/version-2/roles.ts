import { type CueTable, cueTable } from "../text/cues.js";
import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { clauseOf } from "../text/reach.js";
import { isNovel, Pause, plays, type Range } from "../text/token.js";

export const CONTEST_CUES: CueTable<string> = /* @__PURE__ */ cueTable("contest", "word", {
  /** What stands before it won, and what stands after it lost. */
  beat: `beat, beats, beating, defeated, defeats, defeating, won against, victory over, win over,
    triumphed over, edged out, knocked out, ahead of, overcame`,
  /** The other way round. */
  lostTo: "lost to, loses to, losing to, beaten by, defeated by, knocked out by, lost against",
  won: "won, win, wins, winner, winners, champion, champions",
  lost: `lost, lose, loses, loser, runner up, runners up, came second, finished second,
    was beaten, were beaten, was defeated, were defeated`,
});

/** How many small words may part a name from the cue that gives its role. */
const NEAR = 3;

/** Whether the words around a name say that it won, or that it lost. */
function sideOf(
  passage: Passage,
  { first, last }: Range,
): { won: boolean; cue: Range } | undefined {
  const { tokens } = passage;
  const touches = (from: number, to: number): boolean =>
    to - from <= NEAR &&
    tokens
      .slice(from + 1, to + 1)
      .every(
        (token, at) =>
          token.pause <= Pause.space &&
          (from + 1 + at === to || plays(token, Role.determiner | Role.auxiliary) || token.capital),
      );
  for (const cue of passage.cues(CONTEST_CUES)) {
    const { meaning } = cue;
    if (cue.first > last + NEAR) break;
    if (cue.first > last && touches(last, cue.first))
      return { won: meaning === "beat" || meaning === "won", cue };
    const takesObject = meaning === "beat" || meaning === "lostTo";
    if (takesObject && cue.last < first && touches(cue.last, first))
      return { won: meaning === "lostTo", cue };
  }
  return undefined;
}

/** Whether a question asks for the winner or the loser: "Who won?", "Whom did Spain beat?" */
function asksForWinner({ asked }: Passage): boolean | undefined {
  const [cue] = asked.cues(CONTEST_CUES);
  if (cue === undefined) return undefined;
  const lead = asked.tokens.slice(0, cue.first);
  const hasOwnSubject = lead.some(({ word }) => /^(?:did|do|does)$/.test(word));
  if (hasOwnSubject) return cue.meaning === "beat" ? false : cue.meaning === "lostTo" || undefined;
  const asksName = lead.some(({ word }) => /^(?:who|which|what)$/.test(word)) && lead.length <= 5;
  return asksName ? cue.meaning === "beat" || cue.meaning === "won" : undefined;
}

/** Who has the role that was asked for, if a name has the opposite one: "Croatia won, beating France". */
export function winnerAgainst(passage: Passage, range: Range): Range | undefined {
  const wanted = asksForWinner(passage);
  const side = wanted === undefined ? undefined : sideOf(passage, range);
  if (side === undefined || side.won === wanted) return undefined;
  const { tokens } = passage.parsed;
  const other = tokens.findIndex(
    (token, at) => token.capital && isNovel(token) && (at < range.first || at > range.last),
  );
  return other < 0 ? clauseOf(passage.parsed, side.cue.first) : { first: other, last: other };
}
