// Undoes rewrites that a tool can make without understanding the code. It works in place.
import { hashWord, mix } from "../mix.js";
import type { CodeLanguage } from "./grammars.js";
import { Lookup } from "./lookup.js";
import {
  CONSTANT_SHAPE,
  LITERAL,
  NAME_SHAPE,
  NUMBER_SHAPE,
  operatorShape,
  STARTS_STATEMENT,
  type Tokens,
  VARIABLE,
} from "./tokens.js";

/** What becomes of a token. Any other is kept. */
type Fate = "arithmetic" | "branch" | "negation" | "equality" | "void";

function fatesOf(words: Partial<Record<Fate, string>>): Lookup<Fate> {
  const shapeOf = (word: string): number => (/\w/.test(word) ? hashWord : operatorShape)(word);
  return new Lookup(
    (Object.entries(words) as [Fate, string][]).flatMap(([fate, list]) =>
      list.split(" ").map((word) => [shapeOf(word), fate] as const),
    ),
  );
}

const ARITHMETIC = "+ - * / % ^ | & << >>";
const GENERAL = /* @__PURE__ */ fatesOf({ arithmetic: ARITHMETIC });
// A minifier turns `if (!a) { b } else { return c }` into `a ? c : b`, and merges declarations.
const JAVASCRIPT = /* @__PURE__ */ fatesOf({
  arithmetic: ARITHMETIC,
  branch: "if else return let && || ? :",
  negation: "! !!",
  equality: "== != === !==",
  void: "void",
});
const EQUALITY = /* @__PURE__ */ operatorShape("==");
const UNDEFINED = /* @__PURE__ */ hashWord("undefined");
// `true` is minified to `!0`, and the `!` is dropped.
const NUMBER_OF_CONSTANT = /* @__PURE__ */ new Map([
  [/* @__PURE__ */ hashWord("true"), /* @__PURE__ */ hashWord("0")],
  [/* @__PURE__ */ hashWord("false"), /* @__PURE__ */ hashWord("1")],
]);

/** Reads arithmetic on literals as one literal, and JavaScript as its minified form would read. */
export function simplify(tokens: Tokens, language: CodeLanguage): void {
  const { shapes, values, flags, offsets, count } = tokens;
  const isJavaScript = language === "javascript";
  const fates = isJavaScript ? JAVASCRIPT : GENERAL;
  let carried = 0;
  // Each kept token is written back at or before its old place.
  tokens.count = 0;
  for (let at = 0; at < count; at++) {
    const shape = shapes[at] ?? 0;
    const value = values[at] ?? 0;
    const flag = (flags[at] ?? 0) | carried;
    const offset = offsets[at] ?? 0;
    const fate = fates.get(shape);
    const beforeLiteral = at + 1 < count && flags[at + 1] === LITERAL;
    carried = 0;
    if (fate === undefined && shape !== CONSTANT_SHAPE) tokens.push(shape, value, flag, offset);
    else if (fate === "branch") carried = STARTS_STATEMENT;
    else if (fate === "negation") carried = flag;
    else if (fate === "arithmetic" && beforeLiteral && flag === 0 && endsInLiteral(tokens)) {
      foldIntoLast(tokens, mix(shape, values[++at] ?? 0));
    } else if (fate === "equality") tokens.push(EQUALITY, 0, flag, offset);
    else if (fate === "void" && beforeLiteral) {
      tokens.push(NAME_SHAPE, UNDEFINED, flag | VARIABLE, offset);
      at++;
    } else if (isJavaScript && shape === CONSTANT_SHAPE) {
      tokens.push(NUMBER_SHAPE, NUMBER_OF_CONSTANT.get(value) ?? value, flag, offset);
    } else tokens.push(shape, value, flag, offset);
  }
}

/** Keeps `"a" + "b"` apart from `"a" + "c"` in the views that look at values. */
function foldIntoLast({ values, count }: Tokens, hash: number): void {
  values[count - 1] = mix(values[count - 1] ?? 0, hash);
}

function endsInLiteral({ flags, count }: Tokens): boolean {
  return count > 0 && ((flags[count - 1] ?? 0) & LITERAL) !== 0;
}
