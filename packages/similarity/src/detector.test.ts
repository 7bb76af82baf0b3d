import { hashJson, randomStream } from "@tallyproof/core";
import { describe, expect, test } from "vitest";
import { file, functions, python, scoreOf } from "../test/programs.js";
import * as similarity from "./index.js";

const { buildBackground, buildKit, createDetector } = similarity;
const detector = createDetector();
const original = python(functions("original"));
const renamed = functions("original", 20, "other");
const stranger = python(functions("stranger"));

describe("disguises", () => {
  test("renaming changes nothing, and a stranger scores low", () => {
    expect(scoreOf(original, python(renamed))).toBe(1);
    expect(scoreOf(original, stranger)).toBeLessThan(0.25);
  });

  test("reordering and splitting change little", () => {
    const parts = renamed.toReversed().map((text, index) => file(`${index}.py`, text));
    expect(scoreOf(original, parts)).toBeGreaterThan(0.95);
  });

  test.each([
    ["new literals", renamed.map((text) => text.replace(/\b\d+\b|"s\d+"/g, (old) => old + old))],
    ["dead code on every line", renamed.map((text) => text.replaceAll("\n", "\n    _ = 0\n"))],
    ["padding to 30 times the size", [...renamed, ...functions("padding", 580)]],
  ])("%s stays above the threshold", (_, parts) => {
    expect(scoreOf(original, python(parts))).toBeGreaterThan(0.7);
  });

  test.each(["vendor/lib.min.js", "package-lock.json", "logo.png"])("%s hides nothing", (path) => {
    expect(scoreOf(original, [file(path, renamed.join(""))])).toBeGreaterThan(0.9);
  });

  test.each([
    ["a lockfile's header", `# yarn lockfile v1\n${renamed.join("")}`],
    ["control bytes", `# ${"\0".repeat(99_999)}\n${renamed.join("")}\0\0`],
  ])("%s hides nothing", (_, text) => {
    expect(scoreOf(original, python([text]))).toBe(1);
  });
});

test("containment is given both ways, and the score is the same both ways", () => {
  const small = detector.fingerprint(original);
  const large = detector.fingerprint([...original, file("b.py", functions("more", 40).join(""))]);
  expect(detector.compare(small, large)).toMatchObject({
    containment: { aInB: 1, bInA: expect.closeTo(0.37, 1) },
    score: similarity.similarityOf(detector.compare(large, small)),
  });
});

test("a snippet does not make a copy of every program that holds it", () => {
  const snippet = functions("original")[0]?.split("\n").slice(0, 4) ?? [];
  expect(scoreOf(python(snippet), original)).toBeLessThan(0.5);
});

test("with too little evidence, an exact duplicate is still told", () => {
  const print = (path: string, text: string) => detector.fingerprint([file(path, text)]);
  const tiny = print("a.py", "print(1)\n");
  expect(detector.compare(tiny, print("b.py", "\uFEFFprint(1)\r\n"))).toEqual({
    kind: "too-little-evidence",
    side: "both",
    exactDuplicate: true,
  });
  expect(detector.compare(detector.fingerprint(original), tiny)).toEqual({
    kind: "too-little-evidence",
    side: "b",
    exactDuplicate: false,
  });
});

describe("a kit", () => {
  const [first, second] = [functions("kit 1", 90), functions("kit 2", 90)];
  const library = [file("lib.py", functions("library").join(""))];
  const kit = buildKit({ revisions: [python(first), python(second)], libraries: [library] });
  const subtracting = createDetector({ kit });
  const fork = (seed: string, prefix?: string) =>
    python([...first, ...functions(seed, 10, prefix)]);

  test("clears strangers who edited an old revision, but not a copier", () => {
    expect(scoreOf(fork("ann"), fork("ben"))).toBeGreaterThan(0.9);
    expect(scoreOf(fork("ann"), fork("ben"), subtracting)).toBeLessThan(0.25);
    expect(scoreOf(fork("ann"), fork("ann", "w"), subtracting)).toBeGreaterThan(0.99);
  });

  test("left untouched, is nothing to compare", () => {
    expect(scoreOf(python(second), python(second), subtracting)).toBeUndefined();
  });

  test("files are left out by content, each with its reason", () => {
    const random = randomStream("noise");
    const files = [
      file("a", second.join("\n")),
      file("b", functions("library").join("")),
      file("c", "lockfileVersion: '9.0'\nsnapshots:\n  a@1.0.0(@b/c@2.0.0(d@3.0.0)): {}\n"),
      { path: "d.py", bytes: Uint8Array.from({ length: 50_000 }, () => random.int(0, 255)) },
    ];
    const { leftOut, features } = subtracting.fingerprint(files.toReversed());
    expect(leftOut.map(({ reason }) => reason).join()).toBe("starter-kit,library,lockfile,binary");
    expect(features).toBe("");
  });

  test("fingerprints of another kit or algorithm are never compared", () => {
    const print = detector.fingerprint(original);
    expect(subtracting.compare(print, print)).toEqual({ kind: "failed", reason: "kit-mismatch" });
    expect(detector.compare(print, { ...print, algorithmVersion: 2 })).toMatchObject({
      reason: "algorithm-mismatch",
    });
    expect(() => createDetector({ kit: { ...kit, algorithmVersion: 2 } })).toThrow(
      "Build it again",
    );
  });
});

test("a background cheapens what many groups have, not what one group copied", () => {
  const shared = functions("template", 10);
  const work = (seed: string) => python([...shared, ...functions(seed, 5)]);
  const scoreWith = (group?: string) => {
    const background = buildBackground([..."abcdefgh"].map((id) => ({ files: work(id), group })));
    return scoreOf(work("x"), work("y"), createDetector({ background }));
  };
  expect(scoreWith("one task")).toBeGreaterThan(0.7);
  expect(scoreWith(undefined)).toBeLessThan(0.35);
});

test("matched regions give the file and lines on each side", () => {
  const stolen = functions("stolen", 3);
  const a = [file("a.py", [...functions("a", 2), ...stolen].join(""))];
  const b = [file("own.py", functions("b", 4).join("")), file("b.py", `#\n#\n${stolen.join("")}`)];
  expect(detector.matchedRegions(a, b)[0]).toMatchObject({
    a: { path: "a.py", startLine: 21, endLine: 50 },
    b: { path: "b.py", startLine: 3, endLine: 32 },
  });
  const kit = buildKit({ revisions: [python(stolen)] });
  expect(createDetector({ kit }).matchedRegions(a, b)).toEqual([]);
});

test.each([
  [
    "a 5 MB line",
    file("a.js", "x=/[;".repeat(20_000) + `f("${"x".repeat(94)}");`.repeat(49_000)).bytes,
  ],
  ["20,000 nested brackets", file("a.js", "[(`${".repeat(20_000)).bytes],
  ["invalid UTF-8", Uint8Array.of(0xc3, 0x28, 0xe2, 0x80, 0xff, 0xc2)],
  ["an empty file", new Uint8Array()],
])("%s gets a result", (_, bytes) => {
  expect(scoreOf([{ path: "a.js", bytes }], [{ path: "b.js", bytes }])).toBe(1);
});

test("a submission over the limit is refused", () => {
  const bytes = new Uint8Array(1 << 20);
  const files = Array.from({ length: 257 }, (_, index) => ({ path: `${index}`, bytes }));
  expect(() => detector.fingerprint(files)).toThrow("over the limit of 256 MiB");
});

describe("stored files", () => {
  const samples = ["py", "js", "rs", "java", "go", "c", "txt"].map((extension) =>
    file(
      `a.${extension}`,
      `${functions(extension, 3).join("")} while (int x) { /* 'a */ f(\`b\`); }`,
    ),
  );
  const kit = buildKit({ revisions: [samples.slice(0, 2)] });
  const background = buildBackground([
    { files: original },
    { files: stranger },
    { files: samples },
  ]);
  const print = createDetector({ kit }).fingerprint(samples);

  test("read back as written", () => {
    expect(similarity.kitFormat.parse(JSON.stringify(kit))).toEqual(kit);
    expect(similarity.backgroundFormat.parse(JSON.stringify(background))).toEqual(background);
    expect(similarity.fingerprintFormat.parse(JSON.stringify(print))).toEqual(print);
  });

  test.each(["A!", "g", "gA", "_______A"])("damaged features %s are refused", (features) => {
    expect(() => similarity.fingerprintFormat.validate({ ...print, features })).toThrow(
      "features is wrong",
    );
  });

  // If this fails, stored scores can no longer be replayed: add a new algorithm version instead.
  test("algorithm version 1 never moves", () => {
    const half = python([...renamed.slice(10), ...functions("rest", 15)]);
    const score = scoreOf(original, half, createDetector({ background }));
    expect([...[print, kit, background].map(hashJson), score]).toMatchInlineSnapshot(`
      [
        "729fa648fc4c0bf65631efed3fa4296058016d552f652ee8d9216f4f4651cd03",
        "ad8725277a9832076606098f2e659fc20df0183a79511b71971ecfbaef546d5f",
        "ca04029e626cde2ac7923e38299c1972634a34c099e7cc16f667ea4e0f07526a",
        0.70254,
      ]
    `);
  });
});
