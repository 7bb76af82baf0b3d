import type { AnswerKey } from "@tallyproof/core";
import {
  type FigureReader,
  type FigureTest,
  gradeFigure,
  isBound,
  isExactly,
} from "../memory/figures/grade-figure.js";
import { candidatesIn, type Stated, weigher } from "../memory/figures/stated-figure.js";
import { heaviest } from "../memory/heaviest.js";
import type { Credit } from "../memory/pipeline.js";
import { type Figure, isQuantity } from "../text/figures.js";
import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { type Question, topicOf, usesWord } from "../text/question.js";
import { clauseOf } from "../text/reach.js";
import { Pause, plays, tokenAt, wordBefore, wordRunningOn } from "../text/token.js";
import { echoesQuestion, isPersonal } from "./echoes.js";
import { withholds } from "./strictness.js";

/** Added to the weights of version 1, which only rank the figures of one text. */
const WEIGHT = {
  result: 20,
  difference: 20,
  countsTheNoun: 8,
  operand: -20,
  echo: -20,
  order: -6,
  premise: -6,
};

const COMPARES =
  /^(?:more|less|fewer|older|younger|longer|shorter|faster|slower|higher|lower|earlier|later|cheaper)$/;

function yearOf(figure: Figure): number | undefined {
  if (figure.type === "date") return figure.year;
  const isYear =
    figure.type === "number" && figure.first === figure.last && Number.isInteger(figure.value);
  return isYear && figure.value >= 1000 && figure.value < 2200 ? figure.value : undefined;
}

function asksYear(question: Question, wanted: Figure): boolean {
  return (
    wanted.type === "number" &&
    yearOf(wanted) !== undefined &&
    !usesWord(question, "many") &&
    !usesWord(question, "much") &&
    (usesWord(question, "when") || usesWord(question, "year"))
  );
}

/** The words after "how many", up to the verb: what is to be counted. */
function countedIn({ tokens }: Question): string[] {
  const first = tokens.findIndex(({ word }) => word === "many") + 1;
  const end = tokens.findIndex((token, at) => at >= first && plays(token, Role.filler));
  return first === 0
    ? []
    : tokens
        .slice(first, end < 0 ? undefined : end)
        .slice(0, 3)
        .map(topicOf);
}

function isOperand({ tokens }: Passage, { first, last }: Figure): boolean {
  const [own, next] = [tokenAt(tokens, first), tokenAt(tokens, last + 1)];
  const operator = /^\W{0,2} ?[+*/×÷] ?\W{0,2}$|^ - $/;
  const isWord = (word: string): boolean => /^(?:x|plus|minus|equals)$/.test(word);
  const followsOne =
    operator.test(own.gap) && own.gap.includes(" ") && tokenAt(tokens, first - 1).digits;
  const hasOneAfter =
    operator.test(next.gap) &&
    (next.digits || tokenAt(tokens, last + 2).digits) &&
    !next.gap.includes("* ");
  return (
    followsOne ||
    hasOneAfter ||
    isWord(wordRunningOn(tokens, last + 1)) ||
    (/^(?:x|plus|minus)$/.test(wordBefore(tokens, first)) && tokenAt(tokens, first - 2).digits)
  );
}

function weigherV2(passage: Passage): (figure: Figure) => number {
  const { tokens, question } = passage;
  const weigh = weigher(passage);
  const counted = countedIn(question);
  const asksDifference = question.tokens.some(({ word }) => COMPARES.test(word));
  return (figure) => {
    const { first, last, type } = figure;
    let weight = weigh(figure);
    const after = [0, 1, 2]
      .filter((step) => step === 0 || tokenAt(tokens, last + step).pause <= Pause.space)
      .map((step) => tokenAt(tokens, last + step));
    if (isOperand(passage, figure)) weight += WEIGHT.operand;
    else if (
      tokenAt(tokens, first - 1).word === "equals" &&
      !tokenAt(tokens, first - 1).gap.includes("(")
    )
      weight += WEIGHT.result;
    if (asksDifference && after.some(({ word }) => COMPARES.test(word)))
      weight += WEIGHT.difference;
    if (after.slice(0, 2).some((token) => counted.includes(topicOf(token))))
      weight += WEIGHT.countsTheNoun;
    const opening = tokenAt(tokens, clauseOf(passage.parsed, first).first).word;
    if (/^(?:since|because|given)$/.test(opening)) weight += WEIGHT.premise;
    if (type === "ordinal") weight += WEIGHT.order;
    return echoesQuestion(passage, figure) ? weight + WEIGHT.echo : weight;
  };
}

/** A figure from the question, or the date that a text speaks "as of", is no answer. */
function isSetting(passage: Passage, figure: Figure): boolean {
  const [as, of] = [2, 1].map((back) => tokenAt(passage.tokens, figure.first - back).word);
  return (as === "as" && of === "of") || echoesQuestion(passage, figure);
}

/** Picks the figure that a text gives as its answer, whichever is right. */
function pick(passage: Passage, wanted: Figure): Stated | undefined {
  const { figures, question } = passage;
  const all = figures.map((figure, index) => ({ figure, index }));
  const fresh = all.length > 1 ? all.filter(({ figure }) => !isSetting(passage, figure)) : all;
  const years = asksYear(question, wanted)
    ? fresh.filter(
        ({ figure }) =>
          yearOf(figure) !== undefined && wordRunningOn(passage.tokens, figure.last + 1) !== "s",
      )
    : [];
  const stated = years.filter(({ figure }) => passage.scopeAt(figure.first) === "asserted");
  const suitable = stated.length > 0 ? stated : candidatesIn(passage, wanted, fresh);
  const candidates = suitable.length > 0 ? suitable : candidatesIn(passage, wanted, all);
  if (candidates.length <= 1) return candidates[0];
  // An answer about the world comes first, and the rest is background.
  const opening = candidates.filter(
    ({ figure }) =>
      clauseOf(passage.parsed, figure.first).sentence ===
      clauseOf(passage.parsed, candidates[0]?.figure.first ?? 0).sentence,
  );
  const weigh = weigherV2(passage);
  const works = candidates.some(({ figure }) => isOperand(passage, figure));
  return heaviest(isPersonal(question) || works ? candidates : opening, ({ figure }) =>
    weigh(figure),
  );
}

/** "At least three" commits to three, and "163 episodes over 7 seasons" to seven. */
function isRealBound(passage: Passage, figure: Figure): boolean {
  const before = wordBefore(passage.tokens, figure.first);
  const spans = before === "over" && passage.figures.some(({ last }) => last === figure.first - 3);
  return before !== "least" && !spans && isBound(passage, figure);
}

const READER: FigureReader = {
  pick,
  withholds,
  isBound: isRealBound,
};

/** To "How many dozen?", "20 dozen" is 20. */
function inAskedScale({ tokens, question }: Passage, given: Figure): Figure {
  const isAsked = tokenAt(tokens, given.last).word === "dozen" && usesWord(question, "dozen");
  return isAsked && isQuantity(given) ? { ...given, value: given.value / 12 } : given;
}

/** Grades a text on the one figure that it states. Nothing comes back if it states none. */
export function gradeFigureV2(
  passage: Passage,
  key: AnswerKey,
  wanted: Figure,
  test: FigureTest = (given) => isExactly(wanted, inAskedScale(passage, given), passage),
): Credit | undefined {
  return gradeFigure(passage, key, wanted, test, READER);
}
