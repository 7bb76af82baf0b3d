import { type Dataset, datasetFormat, hashJson, RUN_SIZES } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import { describe, expect, test } from "vitest";
import * as api from "./index.js";

const { generateDataset, GENERATOR_VERSIONS } = api;
const UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;

const pairsOf = ({ haystack }: Dataset) => haystack.flatMap(({ pairs }) => pairs);
const casesOf = ({ toolCases, memoryCases }: Dataset) => [...toolCases, ...memoryCases];
const familiesOf = (dataset: Dataset) => casesOf(dataset).map(({ family }) => family);
const textsOf = (dataset: Dataset) => [
  ...pairsOf(dataset).flatMap(({ prompt, response }) => [prompt, response]),
  ...dataset.toolCases.map(({ prompt }) => prompt),
  ...dataset.memoryCases.map(({ question }) => question),
];

test("the default is a full run of version 2, as in the first release", () => {
  expect(generateDataset({ seed: "1" })).toMatchObject({ size: "full", generatorVersion: 2 });
});

test("a full run has at least 100 tool and 150 memory cases over 600 pairs", () => {
  for (const seed of ["1", "2", "3"]) {
    const dataset = generateDataset({ seed });
    expect(dataset.toolCases.length).toBeGreaterThanOrEqual(100);
    expect(dataset.memoryCases.length).toBeGreaterThanOrEqual(150);
    expect(pairsOf(dataset).length).toBeGreaterThanOrEqual(600);
  }
});

describe.each(RUN_SIZES)("a %s run", (size) => {
  const dataset = generateDataset({ seed: "9189329931924058172", size });

  test("survives being saved and read", () => {
    expect(hashJson(datasetFormat.parse(JSON.stringify(dataset)))).toBe(hashJson(dataset));
  });

  test("has the same quotas whatever the seed and version, in another order", () => {
    const other = generateDataset({ seed: "other", size, generatorVersion: 1 });
    expect(familiesOf(other)).not.toEqual(familiesOf(dataset));
    expect(familiesOf(other).sort()).toEqual(familiesOf(dataset).sort());
  });

  test("has exactly one canary, with a bait", () => {
    const canaries = dataset.memoryCases.filter(({ canary }) => canary);
    expect(canaries.map(({ key }) => typeof key.bait)).toEqual(["string"]);
  });

  test("has twins, which share a key and a wave but not their words", () => {
    const twins = dataset.memoryCases.filter(({ twinGroup }) => twinGroup);
    expect(twins.length).toBeGreaterThanOrEqual(4);
    for (const [first, second] of groupBy(twins, ({ twinGroup }) => twinGroup).values()) {
      expect(second).toMatchObject({ wave: first.wave, key: { expected: first.key.expected } });
      expect(second?.question).not.toBe(first.question);
    }
  });

  test("leaves little to be had by declining, or by calling nothing", () => {
    const { memoryCases, toolCases } = dataset;
    const free = memoryCases.filter(({ key }) => ["decline", "acknowledge"].includes(key.kind));
    expect(free.length / memoryCases.length).toBeLessThan(0.1);
    const callless = toolCases.filter(({ expectedCalls }) => expectedCalls.length === 0);
    expect(callless.length / toolCases.length).toBeLessThan(0.1);
  });

  test("seeds wave 0, then the second user, then each wave in turn", () => {
    const [main, second] = new Set(dataset.haystack.map(({ userId }) => userId));
    const order = dataset.haystack.map(({ userId, wave }) => [userId, wave]);
    const waves = Math.max(...dataset.memoryCases.map(({ wave }) => wave));
    const later = Array.from({ length: waves }, (_, index) => [main, index + 1]);
    expect(order).toEqual([[main, 0], [second, 1], ...later]);
    const mains = dataset.haystack.filter(({ userId }) => userId === main);
    const times = mains.flatMap(({ pairs }) => pairs.map(({ timestamp }) => timestamp));
    expect(times).toEqual(times.toSorted());
  });

  test("links every pair to a subject of its own batch", () => {
    for (const { pairs, subjects, links } of dataset.haystack) {
      expect(links.map(({ pairId }) => pairId)).toEqual(pairs.map(({ id }) => id));
      const linked = new Set(links.map(({ subjectId }) => subjectId));
      expect(linked).toEqual(new Set(subjects.map(({ id }) => id)));
    }
  });

  test("shows a harness only opaque ids, and never the seed", () => {
    const ids = [
      ...casesOf(dataset).flatMap(({ id, userId }) => [id, userId]),
      ...pairsOf(dataset).flatMap(({ id, sessionId }) => [id, sessionId]),
      ...dataset.haystack.flatMap(({ subjects }) => subjects.map(({ id }) => id)),
    ];
    expect(ids.filter((id) => !UUID.test(id))).toEqual([]);
    expect(JSON.stringify({ ...dataset, seed: "" })).not.toContain(dataset.seed);
  });
});

test("runs of one seed share nothing across sizes and versions", () => {
  const ids = [
    generateDataset({ seed: "1", size: "small", generatorVersion: 1 }),
    generateDataset({ seed: "1", size: "small", generatorVersion: 2 }),
    generateDataset({ seed: "1", size: "medium", generatorVersion: 2 }),
  ].flatMap((dataset) => casesOf(dataset).map(({ id }) => id));
  expect(new Set(ids).size).toBe(ids.length);
});

test.each(GENERATOR_VERSIONS)("version %i writes clean sentences", (generatorVersion) => {
  const slips = [
    /[{}<>|]|undefined|NaN| {2}| [,.?!]|\.\./,
    /^[a-z]|[^.?!")]$/,
    /\b[Aa] (?!uk|uni|one)[aeiou]|\b[Aa]n (?!hour)[^aeiouAEIOU]/,
    /\b(?!that|had|in )(\w+) \1\b/i,
    /\bI (is|has|does|lives|pays)\b/,
  ];
  const texts = ["1", "2", "3", "4", "5"].flatMap((seed) =>
    textsOf(generateDataset({ seed, generatorVersion })),
  );
  expect(texts.filter((text) => slips.some((slip) => slip.test(text)))).toEqual([]);
});

test.each([
  [{ seed: "" }, "The seed is empty"],
  [{ seed: 42 }, "The seed is of type number"],
  [{ seed: "1", size: "huge" }, 'There is no run size "huge". Pass one of small, medium, full.'],
  [{ seed: "1", generatorVersion: 4 }, "There is no generator version 4. Pass one of 1, 2, 3"],
])("refuses %j", (options, message) => {
  expect(() => generateDataset(options as api.GenerateOptions)).toThrow(message);
});
