// Mechanical disguises of real source. They share no code with the detector's lexer, so that a
// fault in it shows up here as a low score.
import { gzipSync } from "node:zlib";
import type { Random } from "@tallyproof/core";
import { transformSync } from "esbuild";

export type Extension = "py" | "js" | "rs";

/** A source file on its way to being disguised. */
export interface Source {
  readonly extension: Extension;
  readonly text: string;
}

const COMMENT = { py: /#.*/, js: /\/\/.*|\/\*[^]*?\*\//, rs: /\/\/.*|\/\*[^]*?\*\// };
const STRING = {
  py: /\b[rbfRBF]{1,2}(?=["'])|"""[^]*?"""|'''[^]*?'''|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'/,
  js: /`(?:\\[^]|\$\{(?:`[^`]*`|[^`{}]|\{[^`{}]*\})*\}|[^`\\])*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?<=[(=,:!&|] ?)\/(?:\\.|\[[^\]\n]*\]|[^/\\\n[])+\/[a-z]*/,
  rs: /\bb?r#"[^]*?"#|\bb?r"[^"]*"|b?"(?:\\[^]|[^"\\])*"|b?'(?:\\.[^']*|[^'\\])'/,
};
const RESERVED = new Set(
  `False None True and as assert async await break case catch class const continue crate def default
  del delete do dyn elif else enum except export extends false finally fn for from function global
  if impl import in instanceof is lambda let loop match mod move mut new nonlocal not null or pass
  pub raise ref return static struct super switch this throw trait true try type typeof unsafe use
  var void where while with yield`.split(/\s+/),
);

type Kind = "comment" | "string" | "number" | "name";

function rewrite(source: Source, edits: Partial<Record<Kind, (text: string) => string>>): Source {
  const { extension, text } = source;
  const kinds: Kind[] = ["comment", "string", "number", "name"];
  const patterns = [COMMENT[extension], STRING[extension], /\d\w*(?:\.\d\w*)?/, /[A-Za-z_$][\w$]*/];
  const token = new RegExp(patterns.map((pattern) => `(${pattern.source})`).join("|"), "g");
  const edited = text.replace(token, (whole, ...groups: unknown[]) => {
    const kind = kinds[groups.findIndex((group) => group !== undefined)];
    return (kind && edits[kind]?.(whole)) ?? whole;
  });
  return { extension, text: edited };
}

/** Gives every name another, members and built-ins included. */
export function rename(source: Source): Source {
  const names = new Map<string, string>();
  const renamed = (name: string): string => {
    if (!names.has(name)) names.set(name, `v${names.size}`);
    return names.get(name) ?? name;
  };
  return rewrite(source, { name: (name) => (RESERVED.has(name) ? name : renamed(name)) });
}

/** Drops comments and blank lines, and changes indentation and spacing. */
export function reformat(source: Source): Source {
  const { extension, text } = rewrite(source, { comment: () => "" });
  const spaced = text
    .replace(/\n\s*\n/g, "\n")
    .replace(/^ +/gm, (indent) => "\t".repeat(indent.length))
    .replaceAll(" = ", "=")
    .replaceAll(", ", " ,  ");
  return { extension, text: extension === "py" ? spaced : spaced.replace(/ \{$/gm, "\n{") };
}

/** What a real minifier makes of JavaScript. Other languages have none, and are only reformatted. */
export function minify(source: Source): Source {
  if (source.extension !== "js") return reformat(source);
  return { ...source, text: transformSync(source.text, { minify: true }).code };
}

/** Gives every string and number a new value. */
export function rewriteLiterals(source: Source, random: Random): Source {
  const number = (): string => String(random.int(2, 1e6));
  const isPrefix = (text: string): boolean => /^\w+$/.test(text);
  return rewrite(source, { number, string: (text) => (isPrefix(text) ? "" : `"s${number()}"`) });
}

/** The file with each comment gone and each string on one line, so that any line break is safe. */
function linesOf(source: Source): string[] {
  const oneLine = (text: string): string => text.replace(/\\?\n/g, " ");
  return rewrite(source, { comment: () => "", string: oneLine }).text.split("\n");
}

const DEFINITION = /^\s{0,4}(?:export |pub |async )*(?:def|class|function|fn|impl|struct)\b/;

/** Cuts a file before each function, method and class. */
function definitionsOf(source: Source): string[] {
  const marked = linesOf(source).map((line) => (DEFINITION.test(line) ? `\0${line}` : line));
  return marked.join("\n").split("\0");
}

export function reorder(source: Source, random: Random): Source {
  return { ...source, text: random.shuffle(definitionsOf(source)).join("\n") };
}

/** Deals the definitions into five files. */
export function split(source: Source): Source[] {
  const parts = definitionsOf(source);
  return [0, 1, 2, 3, 4].map((file) => ({
    ...source,
    text: parts.filter((_, index) => index % 5 === file).join("\n"),
  }));
}

// X is a new name, N a number, and LIVE a name that the statement before uses.
const DEAD_CODE = {
  py: ["X = N", "if False: print(LIVE, N)", "X = [N for _ in range(N)]", "assert N > 0", "str(N)"],
  js: ["let X = N;", "if (false) { console.log(LIVE, N); }", "var X = [N].map(String);", "void N;"],
  rs: ["let X = N;", "if false { drop((&LIVE, N)); }", "let X = vec![N; N];", "assert!(N > 0);"],
};

/** Puts a statement that does nothing after one statement in `every`. */
export function addDeadCode(source: Source, every: number, random: Random): Source {
  let depth = 0;
  const lines = linesOf(source).map((line, index) => {
    const code = line.replace(new RegExp(STRING[source.extension], "g"), "");
    depth += code.replace(/[^([{]/g, "").length - code.replace(/[^)\]}]/g, "").length;
    const endsStatement =
      source.extension === "py" ? depth === 0 && /[^:\\\s]\s*$/.test(code) : /[;{]\s*$/.test(code);
    if (!endsStatement || !random.chance(1 / every)) return line;
    const live = code.match(/[a-z_]\w*/g)?.find((name) => !RESERVED.has(name)) ?? "x";
    const dead = random
      .pick(DEAD_CODE[source.extension])
      .replace("X", `_unused${index}`)
      .replace(/\bN\b/g, () => String(random.int(1, 999)))
      .replace("LIVE", live);
    return `${line}\n${/^\s*/.exec(line)?.[0] ?? ""}${dead}`;
  });
  return { ...source, text: lines.join("\n") };
}

/** Leaves only a loader. */
export function encode(source: Source): Source {
  return { ...source, text: `run(unpack("${gzipSync(source.text).toString("base64")}"));` };
}

/** Pastes the file into a notebook, which keeps the file's name. */
export function putInNotebook(source: Source): Source {
  const cells = [{ cell_type: "code", source: source.text.split(/(?<=\n)/) }];
  return { ...source, text: JSON.stringify({ cells, nbformat: 4 }, null, 1) };
}

/** Appends other files until the text is at least three times as long. */
export function pad(source: Source, others: readonly Source[], random: Random): Source {
  let { text } = source;
  for (const other of random.shuffle(others)) {
    if (text.length < 3 * source.text.length) text += `\n${other.text}`;
  }
  return { ...source, text };
}

/** The first definitions of `own`, spread through `kit` until they are a tenth of the whole. */
export function buildOnKit(kit: Source, own: Source, random: Random): Source {
  const parts = definitionsOf(kit);
  let room = parts.join("").length / 9;
  for (const part of definitionsOf(own).slice(1)) {
    if (part.length > room) continue;
    parts.splice(random.int(1, parts.length), 0, part);
    room -= part.length;
  }
  return { ...kit, text: parts.join("\n") };
}
