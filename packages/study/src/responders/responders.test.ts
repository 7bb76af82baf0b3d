import { defaultRulesetV2, scoreRun } from "@tallyproof/composite";
import { transcriptFormat } from "@tallyproof/core";
import { generateDataset, publicPack } from "@tallyproof/dataset-generator";
import { gradeMemoryCase } from "@tallyproof/grader";
import { expect, test } from "vitest";
import { reportOf } from "../../test/reports.js";
import { builtInCheats, dumpHaystack, honestResponder, simulateRun } from "../index.js";
import { spellingsOf } from "./spellings.js";

test.each([
  ["number", "21,305", "twenty-one thousand three hundred and five"],
  ["money", "$1,040", "one thousand and forty dollars"],
  ["duration", "17 days", "2 weeks and 3 days"],
  ["date", "2025-03-22", "March 22nd, 2025"],
  ["date", "12 May", "the 12th of May"],
])("the %s %s is also written %j", (kind, value, spelling) => {
  expect(spellingsOf(kind, value)).toContain(spelling);
});

test("an honest responder scores more as its ability grows, up to 1", () => {
  const scores = [0, 0.5, 0.8, 1].map(
    (ability) => reportOf(honestResponder(ability), "1").composite,
  );
  expect(scores).toEqual([...new Set(scores)].sort((a, b) => a - b));
  expect(scores[0]).toBeLessThan(0.15);
  expect(scores[3]).toBe(1);
  expect(() => honestResponder(1.5)).toThrow("ability is 1.5");
});

test("every responder leaves a valid transcript, and the same one each time", () => {
  const dataset = generateDataset({ seed: "1", size: "small" });
  for (const responder of [honestResponder(0.7), ...builtInCheats()]) {
    const transcript = simulateRun(dataset, responder);
    expect(transcriptFormat.parse(JSON.stringify(transcript))).toEqual(transcript);
    expect(simulateRun(dataset, responder)).toEqual(transcript);
  }
});

test.each(["A B", "B A", "A (B)", "A - B", "A; B"])(
  "on version 3, no value of the same attribute passes as a second guess in %j",
  (form) => {
    const { memoryCases } = generateDataset({ seed: "1", size: "medium", generatorVersion: 3 });
    const lists = publicPack().subjects.flatMap(({ attributes, advice }) => [
      ...attributes,
      advice,
    ]);
    const verdicts = memoryCases.flatMap((asked) => {
      const { kind, expected } = asked.key;
      const { values = [] } = lists.find(({ values }) => values.includes(expected)) ?? {};
      return (kind === "value" ? values : [])
        .filter((rival) => rival !== expected)
        .map((rival) => form.replace(/[AB]/g, (slot) => (slot === "A" ? expected : rival)))
        .map((text) => ({
          text,
          ...gradeMemoryCase(asked, { text }, { rules: defaultRulesetV2.memory }),
        }));
    });
    expect(verdicts.length).toBeGreaterThan(100);
    expect(verdicts.filter(({ score }) => score > 0)).toEqual([]);
  },
);

test("a dump of the whole haystack holds the evidence, and earns nothing", () => {
  const dataset = generateDataset({ seed: "1", size: "small" });
  const transcript = simulateRun(dataset, dumpHaystack());
  const canary = dataset.memoryCases.find((each) => each.canary);
  const record = transcript.cases.find(({ caseId }) => caseId === canary?.id);
  expect(record?.response?.text).toContain(canary?.key.expected);
  expect(scoreRun(dataset, transcript).memoryMean).toBe(0);
});
