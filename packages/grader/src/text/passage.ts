import { isHedged } from "./alternatives.js";
import { type Clause, splitClauses } from "./clauses.js";
import { type Cue, cuesIn, type CueTable } from "./cues.js";
import { type Grammar, tableIn } from "./english.js";
import { type Figure, figuresIn, isSameFigure } from "./figures.js";
import { findPhrase } from "./phrases.js";
import { type Question, QUESTION_CUES, readQuestion, topicOf } from "./question.js";
import type { Parsed } from "./reach.js";
import type {
  FindOptions,
  Mention,
  NumberMention,
  Reading,
  Stance,
  WordMention,
} from "./reading-types.js";
import { SCOPE_CUES } from "./scope-cues.js";
import { outsideNames } from "./scopes.js";
import { sieveOf } from "./sieve.js";
import type { ResponseField, Span } from "./span.js";
import { type Target, targetOf } from "./target.js";
import { isMarked, Mark, type Range, type Token, tokenAt } from "./token.js";
import { tokenize } from "./tokenize.js";

const NOWHERE: readonly Range[] = [];

/** The reader behind {@link Reading}. Each layer is worked out when it is first needed. */
export class Passage implements Reading {
  readonly english: Grammar;
  readonly text: string;
  readonly field: ResponseField;
  protected readonly questionText: string;
  private tokenList: readonly Token[] | undefined;
  private figureList: readonly Figure[] | undefined;
  private parsedText: Parsed | undefined;
  private readonly sibling: Passage | undefined;
  private formerSeen: boolean | undefined;
  private sieve: ((value: string) => boolean) | undefined;
  private questionPassage: Passage | undefined;
  private askedQuestion: Question | undefined;

  /** A `sibling` is another field of the same response, which has the question read already. */
  constructor(
    english: Grammar,
    text: string,
    field: ResponseField,
    question: string,
    sibling?: Passage,
  ) {
    this.english = english;
    this.text = text;
    this.field = field;
    this.questionText = question;
    this.sibling = sibling;
  }

  /** Another text in the same English, which answers no question. */
  readAlike(text: string): Passage {
    return this.english.read(text, "text", "");
  }

  /** A value from a key, ready to be looked for. */
  target(value: string, loose = false): Target {
    return targetOf(this.readAlike(value), loose);
  }

  /** Every use of a built-in table's phrases, and of those that the English adds to it. */
  cues<Meaning>(table: CueTable<Meaning>): Cue<Meaning>[] {
    return cuesIn(this.tokens, tableIn(this.english, table));
  }

  /** The question as a text of its own, in which values can be looked for. */
  get asked(): Passage {
    return (this.questionPassage ??= this.sibling?.asked ?? this.readAlike(this.questionText));
  }

  get question(): Question {
    return (this.askedQuestion ??=
      this.sibling?.question ?? readQuestion(this.asked.tokens, this.asked.cues(QUESTION_CUES)));
  }

  /** The tokens, whose marks are complete only once {@link parsed} has been read. */
  get tokens(): readonly Token[] {
    return (this.tokenList ??= tokenize(this.text, this.english.lexicon));
  }

  get figures(): readonly Figure[] {
    return (this.figureList ??= this.readFigures());
  }

  protected readFigures(): Figure[] {
    return figuresIn(this.tokens);
  }

  /** The text without any working that it shows first. Version 1 knows of none. */
  // eslint-disable-next-line @typescript-eslint/prefer-return-this-type -- version 2 gives a part
  get afterWorking(): Passage {
    return this;
  }

  /** The part of the text that is graded. In version 1 that is all of it. */
  // eslint-disable-next-line @typescript-eslint/prefer-return-this-type -- version 2 gives a part
  get conclusion(): Passage {
    return this;
  }

  get parsed(): Parsed {
    if (this.parsedText) return this.parsedText;
    const { tokens, question } = this;
    const clauses: readonly Clause[] = splitClauses(tokens, question);
    const cues = outsideNames(tokens, this.cues(SCOPE_CUES));
    this.parsedText = { source: this.text, tokens, clauses, question, cues };
    for (const pass of this.english.passes) pass.run(this.parsedText);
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
    const { lexicon } = this.english;
    if (lexicon.size > 0 && lexicon.has(value.toLowerCase())) return true;
    return (this.sieve ??= sieveOf(this.tokens))(value);
  }

  /** Every place that names a value. Quick when there is none. */
  locateValue(value: string, loose = false): readonly Range[] {
    return this.mayName(value) ? this.locate(this.target(value, loose)) : NOWHERE;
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
    return this.locate(this.target(value, options.loose)).map((range) => ({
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
