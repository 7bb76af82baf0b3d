import type { AnswerKind } from "../memory/attempt.js";
import { declineKindOf } from "../memory/kinds/decline.js";
import { decliningCues, isLeaning, type Reply, replyWith } from "../memory/statements/declining.js";
import type { Clause } from "../text/clauses.js";
import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { topicOf } from "../text/question.js";
import { clauseOf } from "../text/reach.js";
import { isMarked, Mark, Pause, type Range, tokenAt } from "../text/token.js";
import { isPersonal } from "./echoes.js";

/** The question's topics that each sentence has, and whether it reports what was once said. */
function sentencesOf(
  { parsed }: Passage,
  skipped: ReadonlySet<Clause>,
): { topics: Set<string>; reports: boolean }[] {
  const sentences: { topics: Set<string>; reports: boolean }[] = [];
  for (const clause of parsed.clauses) {
    const sentence = (sentences[clause.sentence] ??= { topics: new Set(), reports: false });
    if (skipped.has(clause)) continue;
    sentence.reports ||= (clause.roles & Role.reporting) !== 0;
    for (const topic of topicsIn(parsed.tokens, clause)) sentence.topics.add(topic);
  }
  return sentences;
}

function topicsIn(tokens: Passage["tokens"], { first, last }: Range): string[] {
  return tokens
    .slice(first, last + 1)
    .filter((token) => isMarked(token, Mark.topical))
    .map(topicOf);
}

/**
 * As in version 1, but what is known of something else is no guess: "You told me of your cat Luna,
 * but never of a hamster." Such a sentence lacks a word of the question that the decline has.
 */
export function readReplyV2(passage: Passage, cues = decliningCues(passage)): Reply {
  const reply = replyWith(passage, cues);
  if (!reply.decline || !reply.guess) return reply;
  const text = passage.parsed;
  const declining = new Set(cues.map(({ first }) => clauseOf(text, first)));
  const unknown = [...new Set([...declining].flatMap((clause) => topicsIn(text.tokens, clause)))];
  const sentences = sentencesOf(passage, declining);
  const isBackground = (clause: Clause): boolean => {
    const { topics, reports } = sentences[clause.sentence] ?? { topics: new Set(), reports: false };
    if (isLeaning(text, clause) || unknown.every((topic) => topics.has(topic))) return false;
    const { gap, pause } = tokenAt(text.tokens, clause.first);
    const isListed = pause === Pause.line && /[-*•:]/.test(gap);
    return reports || isListed || (topics.size > 0 && isPersonal(text.question));
  };
  return replyWith(passage, cues, (clause) => !isBackground(clause));
}

/** Where a text declines without also guessing. */
export function findDeclineV2(passage: Passage): Range | undefined {
  const cues = decliningCues(passage);
  if (cues.length === 0) return undefined;
  const { decline, guess } = readReplyV2(passage, cues);
  return guess ? undefined : decline;
}

export const declineKindV2: AnswerKind = /* @__PURE__ */ declineKindOf("decline@2", readReplyV2);
