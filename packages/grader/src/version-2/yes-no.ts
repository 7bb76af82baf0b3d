import { match, mismatch, notAsserted } from "../memory/evidence.js";
import type { Credit } from "../memory/pipeline.js";
import { type CueTable, cueTable } from "../text/cues.js";
import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { topicOf } from "../text/question.js";
import { clauseOf } from "../text/reach.js";
import { isMarked, Mark, Pause, plays, type Range, someIn, tokenAt } from "../text/token.js";

export const REPLY_CUES: CueTable<string> = /* @__PURE__ */ cueTable("reply", "word", {
  yes: `yes, yeah, yep, yup, true, correct, indeed, absolutely, definitely, certainly, of course,
    affirmative, that is right, i think so, i believe so`,
  no: `no, nope, nah, false, incorrect, never, negative, not at all, not really, not yet, afraid not,
    absolutely not, definitely not, certainly not, of course not, probably not, not true, not correct,
    i do not think so, no longer, not any more, not anymore`,
  unsure: "maybe, perhaps, possibly, it depends",
});

interface Reply extends Range {
  readonly isYes: boolean;
}

/** What a gold answer such as "Yes.", `false` or "No, she did not" says. */
export function yesOrNoIn(gold: string): boolean | undefined {
  const [, yes, no] = /^\s*(?:(yes|true)|(no|false))\s*(?:[.,!;:(]|$)/i.exec(gold) ?? [];
  return yes !== undefined || (no === undefined && undefined);
}

/** "Yes" and "no" as replies, and not as in "no idea" or "the correct size". */
function repliesIn(passage: Passage): (Range & { meaning: string })[] {
  const { tokens } = passage.parsed;
  return passage.cues(REPLY_CUES).filter(({ first, last }) => {
    const [token, next] = [tokenAt(tokens, first), tokenAt(tokens, last + 1)];
    if (isMarked(token, Mark.aside | Mark.retracted)) return false;
    const ends =
      next.pause > Pause.space || next.gap.includes("/") || /^(?:or|and|yes|no)$/.test(next.word);
    const opensStatement = token.pause > Pause.space && plays(next, Role.subject);
    return (
      token.word === "yes" ||
      opensStatement ||
      (ends && clauseOf(passage.parsed, first).novel <= last - first + 1)
    );
  });
}

/** "You did visit Oslo", "You haven't": the question turned into a statement. */
function statementsIn({ parsed }: Passage): Reply[] {
  const { tokens, clauses, question } = parsed;
  const asked = new Set(question.topics);
  return clauses.flatMap((clause) => {
    const words = tokens.slice(clause.first, clause.last + 1);
    const said = new Set(words.filter((token) => isMarked(token, Mark.topical)).map(topicOf));
    const isShort =
      clause.novel + clause.topical === 0 &&
      words.length <= 4 &&
      (clause.roles & Role.subject) !== 0 &&
      (clause.roles & Role.auxiliary) !== 0 &&
      words[0]?.word !== "i";
    const isDenied = someIn(tokens, clause, (token) => isMarked(token, Mark.negated | Mark.former));
    // To affirm is to say all of it: "You live in Oslo" is no yes to "Do I live in Ghent?"
    const restates = said.size > 0 && said.size >= asked.size * (isDenied ? 0.5 : 0.8);
    const isStated = !isMarked(
      tokenAt(tokens, clause.first + 1),
      Mark.aside | Mark.hypothetical | Mark.attributed,
    );
    return isStated && (isShort || restates)
      ? [{ first: clause.first, last: clause.last, isYes: !isDenied }]
      : [];
  });
}

/** Grades a text on its yes or no. Nothing comes back if it gives neither. */
export function gradeYesNo(passage: Passage, wanted: boolean): Credit | undefined {
  const said = repliesIn(passage);
  const unsure = said.find(({ meaning }) => meaning === "unsure");
  if (unsure) return notAsserted(passage, unsure, "hedged");
  const replies =
    said.length > 0
      ? said.map((cue) => ({ ...cue, isYes: cue.meaning === "yes" }))
      : statementsIn(passage);
  const [reply] = replies;
  if (reply === undefined) return undefined;
  if (replies.some(({ isYes }) => isYes !== reply.isYes))
    return notAsserted(passage, reply, "hedged");
  return reply.isYes === wanted
    ? match(passage, reply)
    : mismatch(passage, reply, wanted ? "yes" : "no");
}
