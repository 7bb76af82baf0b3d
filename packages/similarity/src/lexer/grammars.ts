import { hashWord } from "../mix.js";
import { Lookup } from "./lookup.js";

/** A language with a lexer of its own. `c-like` serves C, C++, C#, Kotlin, Swift and their kin. */
export type CodeLanguage = "python" | "javascript" | "rust" | "java" | "go" | "c-like";

/** What a reserved word does to the token stream. */
type Role =
  /** Starts a statement. */
  | "opener"
  /** Stands inside a statement. */
  | "operator"
  /** Is a whole statement. */
  | "jump"
  /** Is a value, like `true`. */
  | "constant"
  /** Is a built-in type. They are all alike, since swapping them is a common disguise. */
  | "type"
  /** Starts an import, which is dropped. */
  | "import"
  /** Can be added or removed at will, so it is dropped. */
  | "modifier";

export interface Keyword {
  readonly role: Role;
  readonly shape: number;
  /** Whether a new statement, which may open with a regular expression, follows its `(…)`. */
  readonly takesCondition: boolean;
  /** Whether it never stands in brackets, so that any still open were strays. */
  readonly closesBrackets: boolean;
}

/** All that the lexer knows about one language. */
export interface Grammar {
  readonly language: CodeLanguage;
  /** By the hash of the word. Only words that can never be a name, so that renaming is invisible. */
  readonly keywords: Lookup<Keyword>;
  /** Whether a statement can hold two names in a row, as in `String name`. */
  readonly hasTypedNames: boolean;
}

const WORDS: Record<CodeLanguage, Partial<Record<Role, string>>> = {
  python: {
    opener: "assert class def del elif else except finally for if raise return try while with",
    operator: "and as await in is lambda not or yield global nonlocal",
    jump: "break continue",
    constant: "True False None",
    import: "import from",
    modifier: "async pass",
  },
  javascript: {
    opener:
      "case catch class const default do else finally for if let return switch throw try var while",
    operator: "await delete extends function in instanceof new typeof void yield import",
    jump: "break continue",
    constant: "true false null",
    modifier: "async export private protected public readonly static",
  },
  rust: {
    opener: "const else enum fn for if impl let loop match mod return static struct trait while",
    operator: "as await dyn in move type where",
    jump: "break continue",
    constant: "true false",
    import: "use",
    modifier: "async mut pub ref unsafe",
  },
  java: {
    opener:
      "case catch class default do else enum finally for if interface return switch throw try while",
    operator: "assert extends implements instanceof new throws",
    jump: "break continue",
    constant: "true false null",
    type: "boolean byte char double float int long short void",
    import: "import package",
    modifier: "abstract final private protected public static synchronized transient volatile",
  },
  go: {
    opener: "case const default defer else for go goto if return select switch type var",
    operator: "chan func import interface map range struct",
    jump: "break continue fallthrough",
    constant: "true false nil",
    import: "package",
  },
  "c-like": {
    opener: "case catch class default do else enum for if return struct switch throw try while",
    operator: "new sizeof",
    jump: "break continue",
    constant: "true false null",
    type: "bool char double float int long short void",
    modifier: "const extern inline private protected public signed static unsigned volatile",
  },
};

// Words that one edit turns into each other.
const SYNONYMS = new Map([
  ["while", "for"],
  ["loop", "for"],
  ["const", "let"],
  ["var", "let"],
]);

function buildGrammar(language: CodeLanguage): Grammar {
  const keywords = new Map<number, Keyword>();
  for (const [role, words] of Object.entries(WORDS[language]) as [Role, string][]) {
    for (const word of words.split(" ")) {
      const shape = hashWord(role === "type" ? "int" : (SYNONYMS.get(word) ?? word));
      const takesCondition = language === "javascript" && ["if", "for", "while"].includes(word);
      const closesBrackets =
        language === "python" && role === "opener" && !["if", "else", "for"].includes(word);
      keywords.set(hashWord(word), { role, shape, takesCondition, closesBrackets });
    }
  }
  return {
    language,
    keywords: new Lookup(keywords),
    hasTypedNames: ["java", "go", "c-like"].includes(language),
  };
}

export const GRAMMARS: Readonly<Record<CodeLanguage, Grammar>> = {
  python: /* @__PURE__ */ buildGrammar("python"),
  javascript: /* @__PURE__ */ buildGrammar("javascript"),
  rust: /* @__PURE__ */ buildGrammar("rust"),
  java: /* @__PURE__ */ buildGrammar("java"),
  go: /* @__PURE__ */ buildGrammar("go"),
  "c-like": /* @__PURE__ */ buildGrammar("c-like"),
};
