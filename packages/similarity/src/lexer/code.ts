import { EMPTY_HASH, mixByte } from "../mix.js";
import * as B from "./bytes.js";
import { type CodeLanguage, GRAMMARS } from "./grammars.js";
import { countSigns } from "./languages.js";
import { Normaliser } from "./normaliser.js";
import {
  blockCommentEnd,
  hashCaseless,
  hashLiteral,
  lineCommentEnd,
  numberEnd,
  type Quoting,
  regexBodyEnd,
  stringBodyEnd,
  templateTextEnd,
} from "./spans.js";
import type { Tokens } from "./tokens.js";

const STRING_PREFIXES: Partial<Record<CodeLanguage, RegExp>> = {
  python: /^(?:[bfrtu]|r[bft]|[bft]r)$/i,
  rust: /^(?:[bcr]|[bc]r)$/,
};
const MOST_RAW_STRING_HASHES = 255;

// A comment or string this long, with this many statements, is read as code too. It may be
// evaluated, or be real code that a trick has made the lexer misread.
const SHORTEST_INNER_CODE = 1000;
const FEWEST_INNER_SIGNS = 4;
const DEEPEST_INNER_CODE = 2;

/** Is told where the body of each string lies, in the order of the file. */
export interface StringListener {
  string(start: number, end: number, escapes: boolean): void;
}

/** Appends the tokens of source code. Broken syntax gives odd tokens, never an error. */
export function lexCode(
  bytes: Uint8Array,
  language: CodeLanguage,
  tokens: Tokens,
  listener?: StringListener,
): void {
  new Scanner(bytes, language, tokens, 0, listener).scan(0);
}

/** Each method reads what starts at `at`, reports it, and returns where the next thing starts. */
class Scanner {
  private readonly bytes: Uint8Array;
  private readonly language: CodeLanguage;
  private readonly out: Normaliser;
  private readonly tokens: Tokens;
  /** How many comments or strings enclose what is being read. */
  private readonly nesting: number;
  private readonly listener: StringListener | undefined;
  private braceDepth = 0;
  /** How far the last search for a closing slash went, so that no stretch is searched twice. */
  private searchedForRegex = 0;
  /** The brace depth at each `${` that is still open. */
  private readonly templateDepths: number[] = [];

  constructor(
    bytes: Uint8Array,
    language: CodeLanguage,
    tokens: Tokens,
    nesting: number,
    listener?: StringListener,
  ) {
    this.bytes = bytes;
    this.language = language;
    this.out = new Normaliser(tokens, GRAMMARS[language]);
    this.tokens = tokens;
    this.nesting = nesting;
    this.listener = listener;
  }

  scan(start: number): void {
    for (let at = start; at < this.bytes.length;) at = this.next(at);
  }

  private innerCode(start: number, end: number): void {
    const { bytes, language, tokens, nesting } = this;
    if (end - start < SHORTEST_INNER_CODE || nesting === DEEPEST_INNER_CODE) return;
    if ((countSigns(bytes.subarray(start, end)).get(language) ?? 0) < FEWEST_INNER_SIGNS) return;
    new Scanner(bytes.subarray(0, end), language, tokens, nesting + 1).scan(start);
  }

  private next(at: number): number {
    const byte = this.bytes[at] ?? 0;
    if (byte <= B.SPACE) return this.space(byte, at);
    if (B.isWordByte(byte)) return B.isDigit(byte) ? this.number(at) : this.word(at);
    switch (byte) {
      case B.DOUBLE_QUOTE:
      case B.SINGLE_QUOTE:
        return this.quote(at);
      case B.BACKTICK:
        return this.backtick(at);
      case B.SLASH:
        return this.slash(at);
      case B.HASH:
        return this.hash(at);
      case B.BACKSLASH:
        return this.bytes[at + 1] === B.LINE_FEED ? at + 2 : at + 1;
      case B.OPEN_BRACE:
        this.braceDepth++;
        return this.punctuation(at);
      case B.CLOSE_BRACE:
        return this.closeBrace(at);
      default:
        return this.punctuation(at);
    }
  }

  private space(byte: number, at: number): number {
    if (byte === B.LINE_FEED) this.out.lineEnd();
    else if (B.isBinaryByte(byte)) this.out.binary();
    let end = at + 1;
    while (end < this.bytes.length && this.bytes[end] === B.SPACE) end++;
    return end;
  }

  private punctuation(at: number): number {
    this.out.punctuation(this.bytes[at] ?? 0, at);
    return at + 1;
  }

  private number(at: number): number {
    const end = numberEnd(this.bytes, at);
    this.out.number(hashCaseless(this.bytes, at, end), at);
    return end;
  }

  private word(at: number): number {
    const { bytes } = this;
    // Words are most of a file, so one pass both finds and hashes each.
    let end = at;
    let hash = EMPTY_HASH;
    for (; end < bytes.length; end++) {
      const byte = bytes[end] ?? 0;
      if (!B.isWordByte(byte) || (byte >= 0xc2 && B.wideSpaceLength(bytes, end) > 0)) break;
      hash = mixByte(hash, byte);
    }
    if (end === at) return at + B.wideSpaceLength(bytes, at);
    const afterString = end - at <= 2 ? this.prefixedString(at, end) : undefined;
    if (afterString !== undefined) return afterString;
    this.out.word(hash, at);
    return end;
  }

  /** Reads a string like `f"…"` or `r#"…"#`, if the word from `at` to `end` opens one. */
  private prefixedString(at: number, end: number): number | undefined {
    const { bytes, language } = this;
    const next = bytes[end];
    if (next !== B.DOUBLE_QUOTE && next !== B.SINGLE_QUOTE && next !== B.HASH) return undefined;
    const prefix = String.fromCharCode(...bytes.subarray(at, end));
    if (!STRING_PREFIXES[language]?.test(prefix)) return undefined;
    if (language === "python" || !prefix.endsWith("r")) {
      return next === B.HASH ? undefined : this.quote(end);
    }
    let hashes = 0;
    while (bytes[end + hashes] === B.HASH && hashes < MOST_RAW_STRING_HASHES) hashes++;
    if (bytes[end + hashes] !== B.DOUBLE_QUOTE) return undefined;
    const closer = `"${"#".repeat(hashes)}`;
    return this.string(at, end + hashes + 1, { closer, escapes: false, multiline: true });
  }

  private quote(at: number): number {
    const { bytes, language } = this;
    const isDouble = bytes[at] === B.DOUBLE_QUOTE;
    if (language === "rust" && !isDouble && this.isLifetime(at)) return this.punctuation(at);
    const triple = isDouble ? '"""' : "'''";
    const hasTriples = language === "python" || language === "java" || language === "c-like";
    if (hasTriples && B.hasTextAt(bytes, at, triple)) {
      return this.string(at, at + 3, { closer: triple, escapes: true, multiline: true });
    }
    const multiline = language === "rust" && isDouble;
    return this.string(at, at + 1, { closer: isDouble ? '"' : "'", escapes: true, multiline });
  }

  private isLifetime(at: number): boolean {
    const end = B.wordEnd(this.bytes, at + 1);
    return end > at + 1 && this.bytes[end] !== B.SINGLE_QUOTE;
  }

  private string(at: number, body: number, quoting: Quoting): number {
    const end = stringBodyEnd(this.bytes, body, quoting);
    this.out.string(hashLiteral(this.bytes, body, end), at);
    this.listener?.string(body, end, quoting.escapes);
    this.innerCode(body, end);
    return this.bytes[end] === B.LINE_FEED ? end : end + quoting.closer.length;
  }

  private backtick(at: number): number {
    if (this.language === "javascript") return this.templateText(at);
    if (this.language !== "go") return this.punctuation(at);
    return this.string(at, at + 1, { closer: "`", escapes: false, multiline: true });
  }

  /** Reads a template up to its end or its next `${`, since what follows that is code. */
  private templateText(at: number): number {
    const end = templateTextEnd(this.bytes, at + 1);
    this.out.string(hashLiteral(this.bytes, at + 1, end), at);
    this.listener?.string(at + 1, end, true);
    this.innerCode(at + 1, end);
    if (this.bytes[end] !== B.DOLLAR) return end + 1;
    this.templateDepths.push(this.braceDepth);
    this.out.punctuation(B.COMMA, end);
    return end + 2;
  }

  private closeBrace(at: number): number {
    if (this.templateDepths.at(-1) === this.braceDepth) {
      this.templateDepths.pop();
      return this.templateText(at);
    }
    this.braceDepth--;
    return this.punctuation(at);
  }

  private slash(at: number): number {
    const { bytes, language } = this;
    if (language === "python") return this.punctuation(at);
    if (bytes[at + 1] === B.SLASH) return this.lineComment(at + 2);
    if (bytes[at + 1] === B.STAR) return this.blockComment(at + 2);
    // `</` closes a JSX element.
    const mayBeRegex =
      language === "javascript" && !this.out.afterOperand && bytes[at - 1] !== B.LESS;
    if (!mayBeRegex || at < this.searchedForRegex) return this.punctuation(at);
    const end = regexBodyEnd(bytes, at + 1);
    this.searchedForRegex = end;
    if (bytes[end] !== B.SLASH) return this.punctuation(at);
    this.out.string(hashLiteral(bytes, at + 1, end), at);
    // A pattern is no language, so only one that may hold statements is passed on.
    if (bytes.subarray(at, end).includes(B.SEMICOLON)) this.listener?.string(at + 1, end, true);
    return B.wordEnd(bytes, end + 1);
  }

  private hash(at: number): number {
    const isShebang = at === 0 && B.hasTextAt(this.bytes, 0, "#!/");
    const isComment = this.language === "python" || isShebang;
    return isComment ? this.lineComment(at + 1) : this.punctuation(at);
  }

  private lineComment(body: number): number {
    const end = lineCommentEnd(this.bytes, body, this.language === "javascript");
    this.innerCode(body, end);
    return end;
  }

  private blockComment(body: number): number {
    const end = blockCommentEnd(this.bytes, body, this.language === "rust");
    this.innerCode(body, end);
    return end;
  }
}
