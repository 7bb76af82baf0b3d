import { DECLINING_CUES } from "../memory/statements/declining-cues.js";
import type { Cue, CueTable } from "../text/cues.js";
import { type Figure, figuresIn } from "../text/figures.js";
import { Role } from "../text/lexicon.js";
import { Passage } from "../text/passage.js";
import type { Stance } from "../text/reading-types.js";
import { SCOPE_CUES } from "../text/scope-cues.js";
import type { Span } from "../text/span.js";
import { Pause, plays, type Range, someIn, tokenAt } from "../text/token.js";
import { answeringParagraph, endOfWorking, type Stretch } from "./conclusion.js";
import { isCueInEarnest } from "./echoes.js";
import { widerFigureAt } from "./figures.js";

/** The sign or the point that a number opens with, and that no token holds. */
const LEADING_SIGN = /(?<=^|[\s(*`=:~])(?:[-−–]\.?|\.)$/;

/** How version 2 reads a text, where that differs from version 1. */
export class PassageV2 extends Passage {
  private concluded: Passage | undefined;
  private unworked: Passage | undefined;

  /** The text with all but a stretch blanked, so that spans still point into the whole. */
  private only({ start, end }: Stretch): Passage {
    const text = " ".repeat(start) + this.text.slice(start, end);
    const part = new PassageV2(this.english, text, this.field, this.questionText, this);
    part.concluded = part.unworked = part;
    return part;
  }

  override get afterWorking(): Passage {
    if (this.unworked) return this.unworked;
    const start = endOfWorking(this);
    return (this.unworked = start ? this.only({ start, end: this.text.length }) : this);
  }

  override get conclusion(): Passage {
    if (this.concluded) return this.concluded;
    const { afterWorking } = this;
    const paragraph = answeringParagraph(afterWorking);
    return (this.concluded = paragraph ? this.only(paragraph) : afterWorking);
  }

  protected override readFigures(): Figure[] {
    return figuresIn(this.tokens, widerFigureAt);
  }

  override cues<Meaning>(table: CueTable<Meaning>): Cue<Meaning>[] {
    const cues = super.cues(table);
    if (table.name === SCOPE_CUES.name) return cues.filter((cue) => isCueInEarnest(this, cue));
    if (table.name !== DECLINING_CUES.name) return cues;
    // "It is Miss Bee" does not say that anything is missing, nor "United States" that it is stated.
    return cues.filter(({ first, last }) => {
      if (!tokenAt(this.tokens, last).capital) return true;
      const { capital, pause } = tokenAt(this.tokens, first);
      if (first < last) return capital;
      const before = tokenAt(this.tokens, first - 1);
      return pause > Pause.space || !before.capital || before.roles !== 0;
    });
  }

  override stanceOf(range: Range): Stance {
    const stance = super.stanceOf(range);
    // "Your cousin's wedding" is the answer, and no fact about a cousin.
    const namesThem =
      stance === "attributed" && someIn(this.tokens, range, (token) => plays(token, Role.person));
    return namesThem ? "asserted" : stance;
  }

  override spanOf(range: Range): Span {
    const span = super.spanOf(range);
    const { gap, digits } = tokenAt(this.tokens, range.first);
    const opensNumber = digits || tokenAt(this.tokens, range.first + 1).digits;
    if (gap === " " || !opensNumber) return span;
    const before = this.text.slice(Math.max(0, span.start - 3), span.start);
    return { ...span, start: span.start - (LEADING_SIGN.exec(before)?.[0].length ?? 0) };
  }
}
