// Ledgers hold fingerprints and scores like these. If a hash moves, add an algorithm: never update it.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { hashJson } from "@tallyproof/core";
import { expect, test } from "vitest";
import { frozenResults } from "../test/frozen.js";
import { functions, python, scoreOf } from "../test/programs.js";
import { bytesFile } from "../test/wrappings.js";
import { buildBackground, buildKit, createDetector } from "./index.js";

const second = { algorithmVersion: 2 };
const detector = createDetector(second);

// Stored as bytes, since what zlib makes of a text differs from one Node to the next.
const stored: Record<string, Record<string, string>> = JSON.parse(
  gunzipSync(readFileSync(new URL("../fixtures/hidden-forms.json.gz", import.meta.url))).toString(),
);
const forms = Object.values(stored).map((files) =>
  Object.entries(files).map(([path, bytes]) => bytesFile(path, Buffer.from(bytes, "latin1"))),
);
const prints = forms.map((files) => detector.fingerprint(files));

/** Programs of 6 to 300 lines with a third to all in common, alone and padded. */
function scoresBySize() {
  const [both, a, b] = ["both", "a", "b"].map((seed) => functions(seed, 30).join("").split("\n"));
  return [6, 12, 24, 48, 300].flatMap((size) =>
    [2, 3, 4, 5, 6].flatMap((sixths) => {
      const shared = both.slice(0, (size * sixths) / 6);
      const withOwn = (own, length) => python([...shared, ...own.slice(0, length - shared.length)]);
      return [size, 3 * size].map((other) =>
        scoreOf(withOwn(a, size), withOwn(b, other), detector),
      );
    }),
  );
}

test("algorithm 2 gives what it gave when it was released", () => {
  const parts = {
    ...frozenResults(
      {
        buildBackground: (samples) => buildBackground(samples, second),
        buildKit: (sources) => buildKit({ ...sources, ...second }),
        createDetector: (options) => createDetector({ ...options, ...second }),
      },
      { hashJson },
    ),
    scoresBySize: scoresBySize(),
    hiddenFeatures: prints.map((print) => ({ ...print, legibility: null })),
    hiddenLegibility: prints.map(({ legibility }) => legibility),
    hiddenRegions: forms.map((files) => detector.matchedRegions(forms[0], files)),
  };
  const hashes = Object.entries(parts).map(([part, value]) => [part, hashJson(value).slice(0, 16)]);
  expect(Object.fromEntries(hashes)).toEqual({
    background: "b1a737011f399b5f",
    byExtension: "c3e1a0da77a52d9e",
    bySign: "3630d0afa1b26814",
    comparisons: "44f5c8f39fbccd1c",
    fingerprints: "23072c36091d84f3",
    hiddenFeatures: "2bb2e1b2c658c9aa",
    hiddenLegibility: "56049aa86dc1cc69",
    hiddenRegions: "4c598dd52e3c3e9f",
    kit: "dd11bde0bb088f83",
    regions: "d377c5a61f27a892",
    scoresBySize: "f19d8e548a066fa6",
    underKitAndBackground: "ee5d13911a288d14",
    withDeadCode: "5787c4d28df3245e",
  });
});
