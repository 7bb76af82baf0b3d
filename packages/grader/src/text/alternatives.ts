import { type Clause, clauseAt, headOf } from "./clauses.js";
import { Role } from "./lexicon.js";
import { clauseOf, type Parsed } from "./reach.js";
import { isMarked, isNovel, Mark, Pause, plays, type Range, someIn, tokenAt } from "./token.js";
import { unitOf } from "./units.js";
import { wordSet } from "./word-list.js";

const GUESSING = /* @__PURE__ */ wordSet(
  "maybe perhaps possibly could might either alternatively otherwise",
);
/** After "or", these begin no second candidate: "or so", "or at least". */
const NO_CANDIDATE = /* @__PURE__ */ wordSet("so thereabouts at as something not rather");
/** How many clauses away a second candidate is looked for. */
const NEARBY = 8;

const UNOFFERED = Mark.negated | Mark.aside | Mark.retracted | Mark.hypothetical | Mark.attributed;

/** Whether a clause names something, and does not deny it or merely ask. */
function offersCandidate({ tokens }: Parsed, clause: Clause): boolean {
  return clause.novel + clause.topical > 0 && !isMarked(tokenAt(tokens, clause.last), UNOFFERED);
}

function isAlternative(text: Parsed, clause: Clause): boolean {
  if (clause.link !== "or" || !offersCandidate(text, clause)) return false;
  return !NO_CANDIDATE.has(tokenAt(text.tokens, headOf(text.tokens, clause)).word);
}

/** Whether a clause is put as a guess: "maybe Ghent", "it could be Ghent". */
export function isGuess({ tokens }: Parsed, clause: Clause): boolean {
  const opening = { first: clause.first, last: Math.min(clause.last, clause.first + 6) };
  return someIn(tokens, opening, ({ word, capital }, index) => {
    if (word === "may") return !capital && tokenAt(tokens, index + 1).word === "be";
    return GUESSING.has(word) && tokenAt(tokens, index - 1).word !== "i";
  });
}

/** Whether only filler lies between a range and the given end of its clause. */
function touches({ tokens }: Parsed, first: number, last: number): boolean {
  if (last - first > NEARBY) return false;
  return !someIn(tokens, { first, last }, (token) => isNovel(token) && !token.capital);
}

/** "A, B or C", looked at from any member. */
function isInDisjunction(text: Parsed, range: Range): boolean {
  const { tokens, clauses } = text;
  const own = clauseOf(text, range.first);
  if (isAlternative(text, own) && touches(text, own.first, range.first - 1)) return true;
  const index = tokenAt(tokens, range.last).clause;
  const { last } = clauseAt(clauses, index);
  const hasTail = someIn(
    tokens,
    { first: range.last + 1, last: Math.min(last, range.last + NEARBY) },
    (token) => plays(token, Role.preposition),
  );
  for (let next = index + 1; next <= index + NEARBY; next++) {
    const clause = clauseAt(clauses, next);
    // In "green tea with honey or lemon", the choice is not between drinks.
    if (isAlternative(text, clause)) return !hasTail || !clause.fragment;
    if (clause.link !== "comma" || !clause.fragment) break;
  }
  return false;
}

function isSlashed({ tokens }: Parsed, { first, last }: Range): boolean {
  const isSlash = (index: number): boolean => {
    const { gap, word } = tokenAt(tokens, index);
    // Neither "$45/month" nor a path in an address is a choice.
    const isPath =
      tokenAt(tokens, index - 1).gap === "." || tokenAt(tokens, index - 1).gap.endsWith("//");
    return gap.trim() === "/" && unitOf(word)?.type !== "duration" && !isPath;
  };
  return (first > 0 && isSlash(first)) || isSlash(last + 1);
}

/** "Maybe A, maybe B", "A, but it could be B". */
function isAmongGuesses(text: Parsed, range: Range): boolean {
  const { tokens, clauses } = text;
  const index = tokenAt(tokens, range.first).clause;
  const own = clauseAt(clauses, index);
  const { capital } = tokenAt(tokens, range.first);
  const isRival = (clause: Clause): boolean => {
    if (clause.novel === 0 || clause.novel > 3 || !offersCandidate(text, clause)) return false;
    const end = tokenAt(tokens, clause.last);
    if (!isNovel(end) || /(?:ed|ing)$/.test(end.word) || isMarked(end, Mark.former)) return false;
    return end.capital === capital || tokenAt(tokens, range.first).pause >= Pause.sentence;
  };
  const next = clauseAt(clauses, tokenAt(tokens, range.last).clause + 1);
  if (isRival(next) && isGuess(text, next) && !hasOwnSubject(text, next)) return true;
  const previous = clauseAt(clauses, index - 1);
  return (
    isGuess(text, own) &&
    isRival(previous) &&
    !isMarked(tokenAt(tokens, previous.first), Mark.negated)
  );
}

function hasOwnSubject({ tokens }: Parsed, clause: Clause): boolean {
  return (
    clause.topical === 0 &&
    someIn(
      tokens,
      { first: clause.first, last: Math.min(clause.last, clause.first + 3) },
      ({ word }) => word === "you" || word === "i",
    )
  );
}

/** Whether the text offers a range as one candidate of several. */
export function isHedged(text: Parsed, range: Range): boolean {
  if (isSlashed(text, range)) return true;
  return text.clauses.length > 1 && (isInDisjunction(text, range) || isAmongGuesses(text, range));
}
