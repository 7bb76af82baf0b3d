import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { Pause, plays, type Range, type Token, tokenAt } from "../text/token.js";
import { wordSet } from "../text/word-list.js";

const TITLES = /* @__PURE__ */ wordSet(`
  doctor professor mr mrs ms mx miss sir dame lord lady president senator governor general captain
  colonel admiral judge justice king queen prince princess emperor pope father reverend coach chef`);
const SUFFIXES = /* @__PURE__ */ wordSet("jr sr ii iii iv obe mbe cbe phd md");
const PARTICLES = /* @__PURE__ */ wordSet("de da del della di du van von der den la le bin al");
const LONGEST_NAME = 5;

/** The given names and the surname, if a wording has the look of a person's name. */
function partsOf({ tokens }: Passage): Token[] | undefined {
  const start = tokens.findIndex((token) => token.capital && !TITLES.has(token.word));
  const words = tokens
    .slice(Math.max(0, start))
    .filter(({ word }) => !SUFFIXES.has(word) && !PARTICLES.has(word));
  const isName = words.every(
    (token) =>
      token.capital &&
      token.pause !== Pause.comma &&
      (token.word.length === 1 || !plays(token, Role.filler)),
  );
  return isName && words.length > 1 && words.length <= LONGEST_NAME ? words : undefined;
}

/** The names and initials that stand right before a surname, titles aside. */
function givenNamesBefore(tokens: readonly Token[], surname: number): number {
  let first = surname;
  while (surname - first < LONGEST_NAME) {
    const [before, { pause, gap }] = [tokenAt(tokens, first - 1), tokenAt(tokens, first)];
    const isInitial = before.word.length === 1 && before.capital && gap.startsWith(".");
    const isName = before.capital ? !plays(before, Role.filler) : PARTICLES.has(before.word);
    if (TITLES.has(before.word) || !(isInitial || (isName && pause <= Pause.space))) break;
    first--;
  }
  return first;
}

/** "J." and "Jon" can both be Jonathan. */
function canBeSame({ word: a }: Token, { word: b }: Token): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  return short.length !== 2 && long.startsWith(short);
}

/**
 * Where a text names a person in another form: with initials, with or without a middle name or a
 * title, or by the surname alone. A surname with another given name is somebody else.
 */
export function locateName(passage: Passage, name: Passage, bySurname: boolean): Range[] {
  const given = partsOf(name);
  const surname = given?.pop();
  if (!given || !surname || surname.word.length < 2) return [];
  const { tokens, question } = passage;
  const isAsked = question.tokens.some(({ word }) => word === surname.word);
  const isTitled =
    TITLES.has(tokenAt(name.tokens, 0).word) || given.some(({ word }) => word.length === 1);
  const found: Range[] = [];
  let isOthers = false;
  tokens.forEach(({ word }, last) => {
    if (word !== surname.word) return;
    const first = givenNamesBefore(tokens, last);
    const said = tokens.slice(first, last).filter((token) => !PARTICLES.has(token.word));
    const next = tokenAt(tokens, last + 1);
    const goesOn =
      next.capital && next.pause <= Pause.space && !SUFFIXES.has(next.word) && next.roles === 0;
    const lowered = tokens.slice(Math.max(0, last - 2), last);
    const fits = (said.length > 0 ? said : lowered).some(
      (token) =>
        (said.length > 0 || token.word.length > 2) &&
        given.some((own) => (said.length > 0 ? canBeSame(own, token) : own.word === token.word)),
    );
    if (fits) found.push({ first, last });
    else if (said.length > 0) isOthers = true;
    else if (
      (bySurname || isTitled) &&
      !isAsked &&
      !goesOn &&
      !isOthers &&
      (tokenAt(tokens, last).capital || tokens.length === 1)
    )
      found.push({ first, last });
  });
  return found;
}
