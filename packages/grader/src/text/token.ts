import { Role } from "./lexicon.js";

/** How strongly the characters between two tokens part them, weakest first. */
export const Pause = {
  /** Nothing at all: the parts of `5km`. */
  none: 0,
  /** One mark and no space: the parts of `QT-4471` or `1,200`. */
  joint: 1,
  space: 2,
  comma: 3,
  /** A colon, dash, bracket, arrow or table border. */
  dash: 4,
  semicolon: 5,
  sentence: 6,
  line: 7,
} as const;

/** What the words around a token make of it, as bits. */
export const Mark = {
  negated: 1,
  /** True once, and not now. */
  former: 2,
  /** True now, by contrast with earlier. */
  current: 4,
  hypothetical: 8,
  /** True of somebody else. */
  attributed: 16,
  /** In a question, an example, a restatement or hidden markup. */
  aside: 32,
  /** Struck out or taken back. */
  retracted: 64,
  /** The question has this word too. */
  topical: 128,
  bold: 256,
  /** It opens the scope that it stands in, so a value that begins here is outside that scope. */
  opener: 512,
} as const;

/** The marks that keep a text from standing by a token. */
export const SCOPES: number =
  Mark.negated | Mark.former | Mark.hypothetical | Mark.attributed | Mark.aside | Mark.retracted;

/** A word, a run of digits or a currency sign. */
export interface Token {
  /** Folded, in its standard spelling. */
  readonly word: string;
  readonly stem: string;
  readonly roles: number;
  readonly digits: boolean;
  readonly capital: boolean;
  /** Offsets into the original text. */
  readonly start: number;
  readonly end: number;
  /** The folded characters between the token before and this one. */
  readonly gap: string;
  readonly pause: number;
  marks: number;
  /** The index of its clause. */
  clause: number;
}

/** A run of tokens, both ends included. */
export interface Range {
  readonly first: number;
  readonly last: number;
}

/** Stands beyond both ends of every text, so that looking around needs no bounds checks. */
const EDGE: Token = {
  word: "",
  stem: "",
  roles: Role.filler,
  digits: false,
  capital: false,
  start: 0,
  end: 0,
  gap: "",
  pause: Pause.line,
  marks: 0,
  clause: -1,
};

export function tokenAt(tokens: readonly Token[], index: number): Readonly<Token> {
  return index >= 0 && index < tokens.length ? (tokens[index] ?? EDGE) : EDGE;
}

/** The word at `index`, or "" if punctuation parts it from the word before. */
export function wordRunningOn(tokens: readonly Token[], index: number): string {
  const token = tokenAt(tokens, index);
  return token.pause <= Pause.space ? token.word : "";
}

/** The word before `index`, or "" if punctuation comes between. */
export function wordBefore(tokens: readonly Token[], index: number): string {
  return tokenAt(tokens, index).pause <= Pause.space ? tokenAt(tokens, index - 1).word : "";
}

export function plays(token: Token, roles: number): boolean {
  return (token.roles & roles) !== 0;
}

export function isMarked(token: Token, marks: number): boolean {
  return (token.marks & marks) !== 0;
}

/** Whether a token says something that the question did not. */
export function isNovel(token: Token): boolean {
  return !plays(token, Role.filler) && !isMarked(token, Mark.topical);
}

export function mark(tokens: readonly Token[], first: number, last: number, marks: number): void {
  for (let index = first; index <= last; index++) {
    const token = tokens[index];
    if (token) token.marks |= marks;
  }
}

export function someIn(
  tokens: readonly Token[],
  { first, last }: Range,
  test: (token: Token, index: number) => boolean,
): boolean {
  for (let index = first; index <= last; index++) {
    if (test(tokenAt(tokens, index), index)) return true;
  }
  return false;
}
