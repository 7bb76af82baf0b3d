import * as B from "./bytes.js";
import type { Grammar, Keyword } from "./grammars.js";
import {
  CONSTANT_SHAPE,
  extendedShape,
  NAME_SHAPE,
  NUMBER_SHAPE,
  STRING_SHAPE,
  LITERAL,
  STARTS_STATEMENT,
  type Tokens,
  VARIABLE,
} from "./tokens.js";

/** What came last, kept or dropped. */
type Previous =
  "nothing" | "name" | "value" | "string" | "closer" | "operator" | "dot" | "control" | "other";

/** What a bracket holds: arguments or items, the condition of an `if` or a loop, or anything else. */
type Bracket = "list" | "condition" | "group";

/**
 * Turns what the scanner sees into tokens, dropping all that a formatter or a lazy disguise
 * changes. It finds statements from the tokens alone, so that layout cannot move their bounds.
 */
export class Normaliser {
  private previous: Previous = "nothing";
  private startsStatement = true;
  private inImport = false;
  private readonly brackets: Bracket[] = [];
  private readonly tokens: Tokens;
  private readonly grammar: Grammar;

  constructor(tokens: Tokens, grammar: Grammar) {
    this.tokens = tokens;
    this.grammar = grammar;
  }

  /** Whether an operand has just ended, which makes a `/` a division and a `(` a call. */
  get afterOperand(): boolean {
    const { previous } = this;
    return (
      previous === "name" || previous === "closer" || previous === "value" || previous === "string"
    );
  }

  word(hash: number, at: number): void {
    const isMember = this.previous === "dot";
    const keyword = isMember ? undefined : this.grammar.keywords.get(hash);
    if (keyword) {
      this.keyword(keyword, at);
      return;
    }
    this.beforeOperand();
    this.emit(NAME_SHAPE, hash, isMember ? 0 : VARIABLE, at);
    this.previous = "name";
  }

  number(hash: number, at: number): void {
    this.beforeOperand();
    this.emit(NUMBER_SHAPE, hash, LITERAL, at);
    this.previous = "value";
  }

  string(hash: number, at: number): void {
    // Strings in a row are one string that was wrapped.
    if (this.previous === "string") return;
    // A string that opens a Python statement is a docstring.
    const isDocstring = this.startsStatement && this.grammar.language === "python";
    if (!isDocstring) this.emit(STRING_SHAPE, hash, LITERAL, at);
    this.previous = "string";
  }

  punctuation(byte: number, at: number): void {
    switch (byte) {
      case B.OPEN_PAREN:
      case B.OPEN_BRACKET:
      case B.OPEN_BRACE:
        this.open(byte, at);
        return;
      case B.CLOSE_PAREN:
      case B.CLOSE_BRACKET:
      case B.CLOSE_BRACE:
        this.close(byte, at);
        return;
      case B.SEMICOLON:
        this.inImport = false;
        this.endStatement();
        return;
      case B.COMMA:
        this.comma();
        return;
      case B.BACKSLASH:
        return;
      default:
        this.operator(byte, at);
    }
  }

  /** Only Python and Go give a line's end any meaning. */
  lineEnd(): void {
    const { language } = this.grammar;
    if (
      language === "python" ? this.brackets.length === 0 : language === "go" && this.afterOperand
    ) {
      this.inImport = false;
      this.endStatement();
    }
  }

  binary(): void {
    this.tokens.markBinary();
    this.inImport = false;
    this.endStatement();
  }

  private keyword({ role, shape, takesCondition, closesBrackets }: Keyword, at: number): void {
    if (closesBrackets) this.brackets.length = 0;
    if (role === "modifier") {
      if (this.afterOperand) this.endStatement();
    } else if (role === "import") {
      this.inImport ||= this.startsStatement;
      this.previous = "other";
    } else if (role === "constant") {
      this.beforeOperand();
      this.emit(CONSTANT_SHAPE, shape, LITERAL, at);
      this.previous = "value";
    } else {
      const inExpression = this.grammar.language === "python" && this.brackets.length > 0;
      if (role === "jump" || (role === "opener" && !inExpression)) this.endStatement();
      if (role === "type") this.beforeOperand();
      this.emit(shape, 0, 0, at);
      this.previous = takesCondition ? "control" : "other";
      if (role === "jump") this.endStatement();
    }
  }

  /** Outside a list, JavaScript's comma does the work of a semicolon. */
  private comma(): void {
    const joinsStatements =
      this.grammar.language === "javascript" && this.brackets.at(-1) !== "list";
    if (joinsStatements) this.endStatement();
    else this.previous = "other";
  }

  private open(byte: number, at: number): void {
    const isCall = byte === B.OPEN_PAREN && this.afterOperand;
    if (isCall || byte === B.OPEN_BRACKET) this.brackets.push("list");
    else this.brackets.push(this.previous === "control" ? "condition" : "group");
    if (byte === B.OPEN_BRACE && this.grammar.language !== "python") this.endStatement();
    // Parentheses that only group come and go with the formatter.
    else if (byte !== B.OPEN_PAREN || isCall) this.emit(byte, 0, 0, at);
    this.previous = "other";
  }

  private close(byte: number, at: number): void {
    const endsCondition = this.brackets.pop() === "condition";
    if (endsCondition || (byte === B.CLOSE_BRACE && this.grammar.language !== "python")) {
      this.endStatement();
      return;
    }
    if (byte === B.CLOSE_BRACKET) this.emit(byte, 0, 0, at);
    this.previous = byte === B.CLOSE_BRACKET ? "name" : "closer";
  }

  private operator(byte: number, at: number): void {
    if (byte === B.COLON && this.brackets.length === 0 && this.grammar.language === "python") {
      this.endStatement();
      return;
    }
    const { shapes, count } = this.tokens;
    const last = shapes[count - 1] ?? 0;
    const isArrow = byte === B.GREATER && (last === B.MINUS || last === B.EQUALS);
    const continues = byte === B.EQUALS || byte === last || isArrow;
    if (this.previous === "operator" && continues && !this.inImport) {
      shapes[count - 1] = extendedShape(last, byte);
    } else {
      this.emit(byte, 0, 0, at);
    }
    const isMemberDot = byte === B.DOT && last !== B.DOT;
    this.previous = isMemberDot ? "dot" : "operator";
  }

  /** Two operands in a row belong to two statements, with or without a semicolon between. */
  private beforeOperand(): void {
    const isTypedName = this.previous === "name" && this.grammar.hasTypedNames;
    if (this.afterOperand && !isTypedName) this.endStatement();
  }

  private endStatement(): void {
    this.startsStatement = true;
    this.previous = "nothing";
  }

  private emit(shape: number, value: number, flags: number, at: number): void {
    if (this.inImport) return;
    this.tokens.push(shape, value, this.startsStatement ? flags | STARTS_STATEMENT : flags, at);
    this.startsStatement = false;
  }
}
