import { type Clause, clauseAt, headOf } from "./clauses.js";
import { relationOf, Role } from "./lexicon.js";
import { usesWord } from "./question.js";
import type { Parsed } from "./reach.js";
import {
  isMarked,
  mark,
  Mark,
  Pause,
  plays,
  someIn,
  type Token,
  tokenAt,
  wordRunningOn,
} from "./token.js";

/** Whether the person at `index` is the clause's subject or owner, and not a mere companion. */
function holdsTheFact({ tokens }: Parsed, clause: Clause, index: number): boolean {
  const after = { first: index + 1, last: Math.min(clause.last, index + 6) };
  // "Your sister gave you a cello" is about the user, and "your sister heard that" about anyone.
  if (someIn(tokens, after, ({ word }) => /^(?:you|me|that)$/.test(word))) return false;
  for (let at = index - 1; at >= Math.max(clause.first, index - 8); at--) {
    const token = tokenAt(tokens, at);
    if (plays(token, Role.copula | Role.reporting) || token.word === "where") return true;
    if (plays(token, Role.preposition)) return tokenAt(tokens, at - 1).stem === "belong";
    const isAdjective = at === index - 1 && plays(tokenAt(tokens, at - 1), Role.determiner);
    if (!plays(token, Role.filler) && !isAdjective) return false;
  }
  return true;
}

function namesAnotherPerson(text: Parsed, clause: Clause): boolean {
  const { tokens, question } = text;
  if ((clause.roles & Role.person) === 0) return false;
  return someIn(tokens, clause, (token, index) => {
    if (!plays(token, Role.person) || isMarked(token, Mark.topical)) return false;
    if (question.people.includes(relationOf(token.word) ?? "")) return false;
    const next = tokenAt(tokens, index + 1);
    // A question about somebody else may know "your friend Noor" by another description.
    const isNamed = next.capital && next.pause === Pause.space && next.roles === 0;
    if (isNamed && (isMarked(next, Mark.topical) || (!question.aboutUser && clause.topical > 0)))
      return false;
    // "Your sister Anna" answers "Who came?", where "your sister's dentist" answers nothing.
    const owns = wordRunningOn(tokens, index + 1) === "s";
    if (question.asksWho && question.people.length === 0 && !owns) return false;
    return holdsTheFact(text, clause, index);
  });
}

/** "Marta plays the cello" to "What do I play?", or "You live in Ghent" about the user's mother. */
function hasAnotherSubject({ tokens, question }: Parsed, clause: Clause): boolean {
  const index = headOf(tokens, clause);
  const subject = tokenAt(tokens, index);
  const verb = tokenAt(tokens, index + 1);
  if ((clause.topical === 0 && verb.word !== "are") || question.asksWho) return false;
  if (!question.aboutUser) {
    const namesThem =
      (clause.roles & (Role.person | Role.reporting)) !== 0 ||
      someIn(tokens, clause, ({ word }) => /^(?:he|she|him|her|his|they|them|their)$/.test(word));
    return (
      subject.word === "you" && question.people.length > 0 && !namesThem && !usesWord(question, "i")
    );
  }
  if (!isMarked(verb, Mark.topical)) return false;
  if (question.people.length > 0 || !verb.word.endsWith("s")) return false;
  const isName = subject.capital && subject.roles === 0 && !isMarked(subject, Mark.topical);
  const isVerb = !usesWord(question, verb.word) && index + 1 < clause.last;
  return isVerb && (isName || subject.word === "he" || subject.word === "she");
}

/** Marks the clauses that say what is true of somebody whom the question did not ask about. */
export function markAttribution(text: Parsed): void {
  const { tokens, clauses } = text;
  clauses.forEach((clause, index) => {
    const named = namesAnotherPerson(text, clause);
    if (!named && !hasAnotherSubject(text, clause)) return;
    mark(tokens, clause.first, clause.last, Mark.attributed);
    // "Pepper, which is your neighbour's dog", "the violin (your daughter's)".
    const previous = clauseAt(clauses, index - 1);
    const opening = tokenAt(tokens, clause.first);
    const pointsBack =
      opening.word === "which" ||
      (clause.link === "contrast" && plays(tokenAt(tokens, clause.first + 1), Role.pronoun));
    const owns = someIn(tokens, clause, ({ word }) => word === "s");
    if (named && owns && pointsBack && clause.novel <= 2) {
      mark(tokens, previous.first, previous.last, Mark.attributed);
    }
  });
}

function opensQuestion({ tokens }: Parsed, clause: Clause): boolean {
  const index = clause.link === "subordinate" ? clause.first : headOf(tokens, clause);
  const head = tokenAt(tokens, index);
  const next = tokenAt(tokens, index + 1);
  // "Did I mention that I live in Ghent?" takes it for granted.
  const presumes = (token: Token, at: number): boolean =>
    token.word === "that" && plays(tokenAt(tokens, at - 1), Role.reporting) && at < clause.last;
  if (index === clause.last || someIn(tokens, clause, presumes)) return false;
  if (plays(head, Role.preposition)) return plays(next, Role.interrogative);
  if (plays(head, Role.interrogative))
    return clause.link !== "subordinate" || isOpening(head.pause);
  return plays(head, Role.auxiliary) || head.word === "want" || head.word === "anything";
}

function isOpening(pause: number): boolean {
  return pause >= Pause.dash;
}

/** Marks what is asked rather than stated. "Ghent?" and "Ghent, isn't it?" still state Ghent. */
export function markQuestions(text: Parsed): void {
  const { source, tokens, clauses } = text;
  if (!source.includes("?") && !source.includes("？")) return;
  let opening: number | undefined;
  clauses.forEach((clause, index) => {
    if (opening === undefined && opensQuestion(text, clause)) opening = clause.first;
    const next = clauseAt(clauses, index + 1);
    if (next.sentence === clause.sentence) return;
    const end = next.first < 0 ? source.length : tokenAt(tokens, next.first).start;
    const ending = source.slice(tokenAt(tokens, clause.last).end, end);
    // "Porto? No, Ghent."
    if (/^(?:no|nope)$/.test(tokenAt(tokens, next.first).word)) opening ??= clause.first;
    if (opening !== undefined && /[?？]/.test(ending))
      mark(tokens, opening, clause.last, Mark.aside);
    opening = undefined;
  });
}
