import { isHedged } from "./alternatives.js";
import { type Clause, splitClauses } from "./clauses.js";
import { type Figure, figuresIn, isSameFigure } from "./figures.js";
import { findPhrase } from "./phrases.js";
import { type Question, readQuestion, topicOf } from "./question.js";
import type { Parsed } from "./reach.js";
import type {
  FindOptions,
  Mention,
  NumberMention,
  Reading,
  Stance,
  WordMention,
} from "./reading-types.js";
import { markScopes } from "./scopes.js";
import { sieveOf } from "./sieve.js";
import type { Field, Span } from "./span.js";
import { readTarget, type Target } from "./target.js";
import { isMarked, Mark, type Range, type Token, tokenAt } from "./token.js";
import { tokenize } from "./tokenize.js";

const NOWHERE: readonly Range[] = [];

/** The reader behind {@link Reading}. Each layer is worked out when it is first needed. */
export class Passage implements Reading {
  readonly text: string;
  readonly field: Field;
  private readonly questionText: string;
  private tokenList: readonly Token[] | undefined;
  private figureList: readonly Figure[] | undefined;
  private parsedText: Parsed | undefined;
  private readonly sibling: Passage | undefined;
  private formerSeen: boolean | undefined;
  private sieve: ((value: string) => boolean) | undefined;
  private questionPassage: Passage | undefined;
  private askedQuestion: Question | undefined;

  /** A `sibling` is another field of the same response, which has the question read already. */
  constructor(text: string, field: Field, question: string, sibling?: Passage) {
    this.text = text;
    this.field = field;
    this.questionText = question;
    this.sibling = sibling;
  }

  /** The question as a text of its own, in which values can be looked for. */
  get asked(): Passage {
    return (this.questionPassage ??=
      this.sibling?.asked ?? new Passage(this.questionText, "text", ""));
  }

  get question(): Question {
    return (this.askedQuestion ??= this.sibling?.question ?? readQuestion(this.asked.tokens));
  }

  /** The tokens, whose marks are complete only once {@link parsed} has been read. */
  get tokens(): readonly Token[] {
    return (this.tokenList ??= tokenize(this.text));
  }

  get figures(): readonly Figure[] {
    return (this.figureList ??= figuresIn(this.tokens));
  }

  get parsed(): Parsed {
    if (this.parsedText) return this.parsedText;
    const { tokens, question } = this;
    const clauses: readonly Clause[] = splitClauses(tokens, question);
    this.parsedText = { source: this.text, tokens, clauses, question };
    markScopes(this.parsedText);
    return this.parsedText;
  }

  spanOf({ first, last }: Range): Span {
    const { tokens, field } = this;
    return { field, start: tokenAt(tokens, first).start, end: tokenAt(tokens, last).end };
  }

  /** The stance that the scopes give a token, leaving hedges aside. */
  scopeAt(index: number): Stance {
    const { tokens, question } = this.parsed;
    const token = tokenAt(tokens, index);
    if (isMarked(token, Mark.aside)) return "aside";
    if (isMarked(token, Mark.negated | Mark.retracted)) return "negated";
    if (isMarked(token, Mark.hypothetical)) return "hypothetical";
    if (isMarked(token, Mark.attributed)) return "attributed";
    if (question.time !== "former") return isMarked(token, Mark.former) ? "superseded" : "asserted";
    const isLater = isMarked(token, Mark.current) && !isMarked(token, Mark.former);
    return isLater && this.speaksOfFormer ? "superseded" : "asserted";
  }

  /** "You moved to Ghent" can answer a question about the past, unless it names an earlier home. */
  private get speaksOfFormer(): boolean {
    return (this.formerSeen ??= this.parsed.tokens.some(
      (token) => isMarked(token, Mark.former) || /^(?:now|currently|later)$/.test(token.word),
    ));
  }

  stanceOf(range: Range): Stance {
    // "The Left Hand of Darkness" and "No Doubt" neither leave nor deny themselves.
    const opens = isMarked(tokenAt(this.parsed.tokens, range.first), Mark.opener);
    const scope = opens ? "asserted" : this.scopeAt(range.first);
    return scope === "asserted" && isHedged(this.parsed, range) ? "hedged" : scope;
  }

  /** Every place that names the target, whatever the stance. */
  locate({ figure, phrases }: Target): readonly Range[] {
    if (figure) return this.figures.filter((given) => this.isFigureFor(figure, given));
    if (phrases.length === 1 && phrases[0]) return findPhrase(this.tokens, phrases[0]);
    return phrases
      .flatMap((phrase) => findPhrase(this.tokens, phrase))
      .sort((a, b) => a.first - b.first);
  }

  /** False for most values that the text does not name, and never for one that it does. */
  mayName(value: string): boolean {
    return (this.sieve ??= sieveOf(this.tokens))(value);
  }

  /** Every place that names a value. Quick when there is none. */
  locateValue(value: string, loose = false): readonly Range[] {
    return this.mayName(value) ? this.locate(readTarget(value, loose)) : NOWHERE;
  }

  private isFigureFor(wanted: Figure, given: Figure): boolean {
    if (!isSameFigure(wanted, given)) return false;
    const { digits } = tokenAt(this.tokens, given.first);
    if (wanted.type === "duration") return given.type === "duration";
    if (wanted.type !== "number") return true;
    // The number 1 is not in "first" or "a week", nor 6 in "6 weeks ago" unless weeks were asked.
    if (given.type === "ordinal") return digits;
    return (
      given.type !== "duration" ||
      this.question.topics.includes(topicOf(tokenAt(this.tokens, given.last)))
    );
  }

  find(value: string, options: FindOptions = {}): readonly Mention[] {
    return this.locate(readTarget(value, options.loose)).map((range) => ({
      span: this.spanOf(range),
      stance: this.stanceOf(range),
    }));
  }

  words(): readonly WordMention[] {
    return this.tokens.map(({ word }, index) => ({
      word,
      span: this.spanOf({ first: index, last: index }),
      stance: this.scopeAt(index),
    }));
  }

  numbers(): readonly NumberMention[] {
    return this.figures.flatMap((figure) => {
      if (figure.type === "date" || figure.type === "time" || figure.type === "ordinal") return [];
      const mention = {
        value: figure.value,
        span: this.spanOf(figure),
        stance: this.stanceOf(figure),
      };
      return [figure.unit ? { ...mention, unit: figure.unit.name } : mention];
    });
  }
}

/** The reader behind a reading, which is the reading itself unless a caller made its own. */
export function passageOf(reading: Reading, question: string): Passage {
  return reading instanceof Passage ? reading : new Passage(reading.text, reading.field, question);
}
