import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SOURCES } from "../../test/frozen.js";
import { functions, python, scoreOf } from "../../test/programs.js";
import { bytesFile, encrypt, notebook, OPENED, SHUT, zip } from "../../test/wrappings.js";
import { buildKit, createDetector, decodedFiles, fingerprintFormat } from "../index.js";

const detector = createDetector({ algorithmVersion: 2 });
const code = functions("original").join("");
const stranger = functions("stranger").join("");
const rust = code
  .replace(/^def (.*):$/gm, "fn $1 {")
  .replace(/^ {4}(v.*)$/gm, "let mut $1;")
  .replace(/^ {4}return (.*)$/gm, "$1 }")
  .replaceAll(" // ", " / ");
const legibilityOf = (files, reader = detector) => reader.fingerprint(files).legibility;

test.for(Object.entries(OPENED))("a copy in %s is found, and a stranger is not", ([, wrap]) => {
  expect(scoreOf(python([code]), wrap(code), detector)).toBeGreaterThan(0.95);
  expect(scoreOf(wrap(code), wrap(stranger), detector)).toBeLessThan(0.6);
  expect(legibilityOf(wrap(code)).opaqueShare).toBeLessThan(0.1);
});

test.for(Object.entries(SHUT))("%s is opaque, with next to no code", ([, wrap]) => {
  const { opaqueShare, ownTokens } = legibilityOf(wrap(code));
  expect(opaqueShare).toBeGreaterThan(0.9);
  expect(ownTokens).toBeLessThan(30);
});

test.for([
  ["doc comments", rust.replace(/^/gm, "/// ")],
  ["comments that never close", `/* /* /* ${rust}`],
])("Rust is not hidden in %s", ([, text]) => {
  expect(scoreOf([bytesFile("a.rs", rust)], [bytesFile("a.rs", text)], detector)).toBeGreaterThan(
    0.9,
  );
});

test("JavaScript is not hidden in regular expressions", () => {
  const script = rust.replaceAll("let mut", "let").replaceAll("\n", " ").replaceAll("/", "%");
  const patterns = script.match(/.{1,300}/g).map((part) => `/${part.replace(/[[\]]/g, "\\$&")}/`);
  const [a, b] = [script, `run([${patterns}])`].map((text) => [bytesFile("a.js", text)]);
  expect(scoreOf(a, b, detector)).toBeGreaterThan(0.9);
});

test("a program written in signs alone is opaque", () => {
  const digits = [...Buffer.from(code.slice(0, 500))].flatMap((byte) => [byte >> 4, byte & 15]);
  const signs = digits.map((digit) => `[+[]${"+!+[]".repeat(digit)}]`).join("+");
  expect(legibilityOf([bytesFile("a.js", `run(${signs})`)]).opaqueShare).toBeGreaterThan(0.9);
});

test("code whose pieces are out of order is opaque", () => {
  const pieces = code.match(/[^]{1,9}/g).reverse();
  const files = [bytesFile("a.js", `run(${JSON.stringify(pieces)}.reverse().join(""))`)];
  expect(legibilityOf(files).opaqueBytes).toBe(code.length);
});

test("a licence makes no copies of strangers, and hides nothing", () => {
  const terms = Array.from({ length: 900 }, (_, index) => `Term ${index} holds.`).join("\n");
  const licence = `Apache License\n  Version 2.0\n${terms}\n`;
  const [a, b] = ["a", "b"].map((seed) => [
    ...python(functions(seed, 3)),
    bytesFile("LICENSE", licence),
  ]);
  expect([scoreOf(a, b) > 0.7, scoreOf(a, b, detector) < 0.3]).toEqual([true, true]);
  expect(detector.fingerprint(a).leftOut).toEqual([{ path: "LICENSE", reason: "library" }]);
  for (const payload of [code, gzipSync(code).toString("base64")]) {
    const carrier = [bytesFile("LICENSE", `Apache License Version 2.0\n\n(${payload})`)];
    expect(scoreOf(python([code]), carrier, detector)).toBeGreaterThan(0.9);
  }
});

test.for([
  (word, index) => `export const ${word.toUpperCase()}_${index} = "${word}-changed";`,
  (word) => `labels.set(Kind.${word}, "Could not ${word} the note (try again) 🙁");`,
  (word) => `rules.push(/\\b(?:${word}|re${word})(?:ed|ing)?\\s+(\\w+)=(.*)/i);`,
  (word, index) => `const ${word}Limit${index} = ${index * 250};`,
  (word) => `/// Shows how to ${word} a note.\n/// It is cheap.`,
])("ordinary tables are not opaque: %#", (line) => {
  const words = "save load rank merge split forget search answer".split(" ");
  const text = Array.from({ length: 80 }, (_, index) => line(words[index % 8], index)).join("\n");
  expect(legibilityOf([bytesFile("a.ts", text)]).opaqueBytes).toBe(0);
});

test.for(Object.entries(SOURCES))(
  "%s reads as under algorithm 1, gzipped or not",
  ([path, text]) => {
    const files = [bytesFile(path, text)];
    const print = detector.fingerprint(files);
    expect(print.features).toBe(createDetector().fingerprint(files).features);
    expect(print.legibility.opaqueBytes).toBe(0);
    expect(scoreOf(files, [bytesFile("a", gzipSync(text))], detector)).toBeGreaterThan(0.9);
  },
);

test.for([
  "Answer from the notes (if you can), and say so when they are silent. Cite each as [1]. ",
  "Réponds d'après les notes (si possible), et dis-le quand elles se taisent. Sois bref. ",
  "请根据笔记回答问题，如果笔记里没有提到，就直接说不知道。回答要简短。",
])("a long prompt is neither opaque nor code: %s", (sentence) => {
  const prompted = python([code, `PROMPT = ${JSON.stringify(`${sentence}\n`.repeat(200))}`]);
  const { opaqueBytes, ownTokens } = legibilityOf(prompted);
  expect(opaqueBytes).toBe(0);
  expect(ownTokens - legibilityOf(python([code])).ownTokens).toBeLessThan(10);
});

test("the kit, comments, prose and repeats do not dilute the opaque share", () => {
  const kit = buildKit({ revisions: [python([stranger])], algorithmVersion: 2 });
  const files = [
    ...python([stranger, "# A remark.\n".repeat(900), "total = total + step(1)\n".repeat(900)]),
    bytesFile("README.md", SOURCES["prompt.md"]),
    bytesFile("data", encrypt(code)),
  ];
  const legibility = legibilityOf(files, createDetector({ algorithmVersion: 2, kit }));
  expect(legibility.opaqueShare).toBeGreaterThan(0.95);
  expect(legibility.opaqueFiles.map(({ path }) => path)).toEqual(["data"]);
  expect(legibility.opaqueBytes / code.length).toBeCloseTo(1, 1);
});

test("a zip file's headers cannot carry a payload unseen", () => {
  const names = encrypt(code)
    .toString("base64")
    .match(/.{1,100}/g);
  const file = bytesFile("a.zip", zip(Object.fromEntries(names.map((name) => [name, "a"]))));
  expect(legibilityOf([file]).opaqueBytes).toBeGreaterThan(code.length);
});

test("a kit's notebook and binary files are subtracted, wherever they are put", () => {
  const [book, model] = [notebook([["code", stranger]]), encrypt(code)];
  const revisions = [[bytesFile("a.ipynb", book), bytesFile("model", model)]];
  const withKit = createDetector({
    algorithmVersion: 2,
    kit: buildKit({ revisions, algorithmVersion: 2 }),
  });
  const files = [...python([stranger]), bytesFile("a.zip", zip({ model }))];
  expect(legibilityOf(files, withKit)).toMatchObject({ ownTokens: 0, opaqueBytes: 0 });
});

test("regions point into what was decoded", () => {
  const copy = OPENED["base64 of gzip"](code);
  const [{ b }] = detector.matchedRegions(python([code]), copy);
  expect(b).toEqual({ path: "run.py!base64!gzip", startLine: 1, endLine: 200 });
  expect(decodedFiles(copy)).toEqual([{ path: b.path, bytes: Uint8Array.from(Buffer.from(code)) }]);
});

test("a damaged wrapping gives a fingerprint that can be stored", () => {
  const small = functions("small", 2).join("");
  const wrappings = fc.constantFrom(...Object.values(OPENED).map((wrap) => wrap(small).at(-1)));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  fc.assert(
    fc.property(wrappings, edits, fc.nat(3000), ({ path, bytes }, changes, length) => {
      const damaged = Uint8Array.from(bytes.subarray(0, length));
      for (const [at, byte] of changes) damaged[at % Math.min(300, damaged.length)] = byte;
      const print = detector.fingerprint([{ path, bytes: damaged }]);
      expect(fingerprintFormat.parse(JSON.stringify(print))).toEqual(print);
    }),
    { numRuns: 200 },
  );
});
