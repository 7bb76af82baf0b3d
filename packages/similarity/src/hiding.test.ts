// Ways to make the detector skip code that still runs.
import { expect, test } from "vitest";
import { file, functions, python, scoreOf } from "../test/programs.js";
import { createDetector } from "./index.js";

const snake = functions("original").join("");
const script = snake
  .replace(/^def (.*):$/gm, "function $1 {")
  .replace(/^ {4}(return .*)$/gm, "$1; }")
  .replace(/^ {4}(.*)$/gm, "$1;")
  .replaceAll(" and ", " && ")
  .replaceAll(" // ", " / ");
const oneLine = script.replaceAll("\n", "");
const betweenQuotes = script.replace(/^.+$/gm, (line) => `/*"*/${line.replaceAll('"', "'")}/*"*/`);

test.each([
  ["a comment ended by U+2028", "a.js", `//\u2028${oneLine}`],
  ["a regular expression that looks like a comment", "a.js", `if (0) /[/*]/;${oneLine}`],
  ["a division that looks like a regular expression", "a.js", `x = {} / "/+/*";\n${script}`],
  ["one line under another name", "notes.txt", oneLine],
  [
    "decoys of the language that the name claims",
    "a.py",
    `/*${"\ndef f():".repeat(999)}*/${script}`,
  ],
  ["a lockfile's header and false quotes", "a.js", `/*\nlockfileVersion: 9\n*/${betweenQuotes}`],
  ["a library's banner", "vendor/lib.min.js", `/*! lib v3.7.1 | @license MIT */${oneLine}`],
  ["a template that is evaluated", "a.js", `eval(\`${script}\`)`],
])("JavaScript is not hidden by %s", (_, path, text) => {
  expect(scoreOf([file("a.js", script)], [file(path, text)])).toBeGreaterThan(0.9);
});

test("Python is not hidden in a string that is run", () => {
  expect(scoreOf(python([snake]), python([`exec('''${snake}''')`]))).toBeGreaterThan(0.9);
});

test("a bracket that seems never to close does not spoil the rest of a Python file", () => {
  const documented = snake.replaceAll("\n    v", '\n    "A note."\n    v');
  expect(scoreOf(python([snake]), python([`f"{x["["]}"\n${documented}`]))).toBeGreaterThan(0.97);
});

test("a lockfile stays one when a notice in it names a function", () => {
  const entries = "  a@1.0.0(b@2.0.0):\n    resolution: {integrity: sha512-x}\n".repeat(400);
  const text = `lockfileVersion: '9.0'\n${entries}    deprecated: It uses Math.random().\n`;
  expect(createDetector().fingerprint([file("a", text)]).leftOut).toEqual([
    { path: "a", reason: "lockfile" },
  ]);
});
