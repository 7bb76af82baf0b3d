import { encodeText } from "@tallyproof/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Language, languagesOf } from "./languages.js";
import { cleanBytes, lex } from "./lex.js";
import { Tokens } from "./tokens.js";

function read(language: Language, text: string) {
  const tokens = new Tokens();
  lex(cleanBytes(encodeText(text)), language, tokens);
  return [tokens.shapes, tokens.flags].map((column) => [...column.subarray(0, tokens.count)]);
}

test.each<[Language, string, string, string]>([
  ["python", "docstrings and imports", 'import os\n"""a "b" c"""\nx = 1 # no', "y = 2"],
  ["python", "wrapping", 'x = (\n  "a"\n  "b"\n)\nif x: f(1,)', "x = 'ab'\nif x:\n  f(1)"],
  ["python", "string prefixes", 'x = rb"\\"#" + f"{y}"', "x = 'a' + 'b'"],
  ["javascript", "semicolons", "a = f(b)\nconst c = x => x", "a=f(b);let c=(x)=>x;"],
  ["javascript", "regular expressions", 'a = /["/]\\//g; b = c / d / e', 'a = "r"; b = c/d/e'],
  ["javascript", "code in templates", "g(`x${f(`${b}`)}y`)", 'g("x", f("", b, ""), "y")'],
  ["python", "sums of literals", 'f("a" + "b", (9 - 7) * x)', 'f("ab", 2 * x)'],
  [
    "javascript",
    "a minifier's rewrites",
    "const a = true; let b = undefined; if (a !== b) { f(a); g(); } if (!c) return 1; else return d",
    "let a=!0,b=void 0;return a!=b&&(f(a),g()),!c?1:d",
  ],
  ["javascript", "Unicode spaces", "let\u00a0a\u2003=\ufeff1", "let a = 1"],
  ["rust", "nested comments", "/* a /* b */ c */ pub fn f() {}", "fn g() {}"],
  [
    "rust",
    "lifetimes",
    "fn f<'a>(x: &'a T) { g('\"', 'b') }",
    "fn f<'zz>(x: &'zz T) { g('x', 'y') }",
  ],
  ["rust", "raw strings", 'use a::{b, c}; let x = r#"a "b" \\"#;', 'let mut x = "";'],
  [
    "java",
    "types and loops",
    "import a.B; final long x = 1; while (x) { f(); }",
    "int x = 1; for (x) f();",
  ],
  ["go", "raw strings", "package a\nx := `a\\`\ny := 2", 'x := "a"; y := 3'],
  ["text", "case and wrapping", "Be brief.\r\nAnswer well", "be\nbrief. answer WELL"],
])("%s: %s change nothing", (language, _, a, b) => {
  expect(read(language, a)).toEqual(read(language, b));
  expect(read(language, a)[0]).not.toEqual([]);
});

test("operators and keywords do count", () => {
  expect(read("python", "a == b")).not.toEqual(read("python", "a <= b"));
  expect(read("python", "if a: b")).not.toEqual(read("python", "while a: b"));
});

test("broken syntax never throws, and tokens stay in order", () => {
  const piece = fc.constantFrom(
    ...`" ' \` \${ } /* // / \\ # r" r#" ( ) ; x 1 \0 \n \u00a0`.split(" "),
  );
  const language = fc.constantFrom<Language>("python", "javascript", "rust", "java", "go", "text");
  fc.assert(
    fc.property(language, fc.array(piece, { maxLength: 40 }), (name, pieces) => {
      const tokens = new Tokens();
      lex(encodeText(pieces.join("")), name, tokens);
      const offsets = tokens.offsets.subarray(0, tokens.count);
      expect(offsets).toEqual(offsets.toSorted());
    }),
  );
});

test("a file whose content belies its name is read both ways", () => {
  const code = encodeText("def a(): pass\ndef b(): pass\n");
  expect(languagesOf("a.PY", code)).toEqual(["python"]);
  expect(languagesOf("a.js", code)).toEqual(["javascript", "python"]);
  expect(languagesOf("notes", code)).toEqual(["text", "python"]);
  expect(languagesOf("a.py", encodeText("let it be so\n".repeat(99)))).toEqual(["python"]);
  expect(languagesOf("a.rs", encodeText("let a = 1;\n".repeat(99)))).toEqual(["rust"]);
});
