import { datasetFormat, hashJson } from "@tallyproof/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LOCOMO, longMemEvalRow as row } from "../../test/benchmarks.js";
import { importBenchmark, type ImportedPart } from "../index.js";

async function partsOf(input: unknown, benchmark = "longmemeval", options = {}, piece = Infinity) {
  const bytes = Buffer.isBuffer(input) ? input : Buffer.from(JSON.stringify(input, null, 1));
  const pieces = [];
  for (let at = 0; at < bytes.length; at += piece) pieces.push(bytes.subarray(at, at + piece));
  const parts: ImportedPart[] = [];
  for await (const part of importBenchmark(benchmark as "locomo", pieces, options))
    parts.push(part);
  return parts;
}

test("a LongMemEval question gets its own user, whose history is in order of time", async () => {
  const [{ dataset, questionIds }] = await partsOf([row("q1")]);
  const [{ pairs, userId }] = dataset.haystack;
  expect(pairs.map(({ timestamp, prompt, response }) => [timestamp, prompt, response])).toEqual([
    ["2023-04-02T09:00:00Z", "", "Hello."],
    ["2023-04-02T09:00:00Z", "Any soup ideas?", ""],
    ["2023-04-09T18:30:00Z", "I moved to Ghent.", "Welcome!"],
  ]);
  const [asked] = dataset.memoryCases;
  expect(asked).toMatchObject({
    userId,
    askedAt: "2023-04-10T23:07:00Z",
    key: { expected: "Ghent" },
    evidence: [pairs[2].id],
  });
  expect(questionIds).toEqual({ [asked.id]: "q1" });
  expect(hashJson(datasetFormat.parse(JSON.stringify(dataset)))).toBe(hashJson(dataset));
});

test("where no turn is marked, the evidence is the named session", async () => {
  const haystack_sessions = ["Ghent it is.", "Soup?"].map((content) => [{ role: "user", content }]);
  const [{ dataset }] = await partsOf([row("q1", { haystack_sessions })]);
  expect(dataset.memoryCases[0].evidence).toEqual([dataset.haystack[0].pairs[1].id]);
});

test("no id tells the evidence or an unanswerable question, and a rubric is listed", async () => {
  const rubric = row("q3", { question_type: "single-session-preference" });
  const [{ dataset, leftOut }] = await partsOf([row("q1", { answer: 3 }), row("q1_abs"), rubric]);
  expect(JSON.stringify(dataset)).not.toMatch(/answer_|_abs|has_answer/);
  expect(dataset.memoryCases).toMatchObject([
    { key: { expected: "3" } },
    { key: { kind: "decline" } },
  ]);
  expect(dataset.haystack).toHaveLength(2);
  expect(leftOut).toMatchObject([{ id: "q3", reason: "rubric" }]);
});

test("LoCoMo's speakers keep their names, and its malformed evidence is read", async () => {
  const [{ dataset }] = await partsOf([LOCOMO], "locomo");
  const [first, second] = dataset.haystack[0].pairs;
  expect([first, second]).toMatchObject([
    {
      timestamp: "2023-05-03T13:56:00Z",
      prompt: "Ana: I adopted a cat called Miso.",
      response: "Bo: Here is my dog. [shares a photo of a dog]",
    },
    { timestamp: "2023-06-10T00:09:00Z", prompt: "", response: "Bo: How is Miso?" },
  ]);
  expect(dataset.memoryCases).toMatchObject([
    { family: "temporal", key: { expected: "2023" }, evidence: [first.id, second.id] },
    { family: "adversarial", key: { kind: "decline" } },
  ]);
});

test("a large file becomes several datasets, with every question in one", async () => {
  const parts = await partsOf(
    ["a", "b", "c"].map((id) => row(id)),
    "longmemeval",
    { partSize: 1400 },
  );
  expect(parts.map(({ questionIds }) => Object.values(questionIds))).toEqual([["a", "b"], ["c"]]);
  expect(parts[0].dataset.seed).not.toBe(parts[1].dataset.seed);
});

test("where the pieces are cut changes nothing", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\{}[],é😀 a') });
  await fc.assert(
    fc.asyncProperty(text, fc.integer({ min: 1, max: 40 }), async (question, piece) => {
      const rows = [row("a", { question }), row("b")];
      const [{ dataset }] = await partsOf(rows, "longmemeval", {}, piece);
      expect(dataset.memoryCases.map((each) => each.question)).toEqual([
        question,
        rows[1].question,
      ]);
    }),
    { numRuns: 40 },
  );
});

test("JSON Lines and UTF-16 give the same dataset", async () => {
  const rows = [row("a"), row("b")];
  const lines = rows.map((each) => JSON.stringify(each)).join("\r\n");
  expect(await partsOf(Buffer.from(`\uFEFF${lines}`, "utf16le"))).toEqual(await partsOf(rows));
});

const whole = JSON.stringify([row("a"), row("b")]);

test.each([
  [Buffer.from(whole.slice(0, -1)), "is cut off"],
  [Buffer.from(whole.slice(0, -40)), "is cut off"],
  [Buffer.from(" "), "is empty"],
  [Buffer.from("version https://git-lfs"), "is not a JSON list of objects"],
  [
    Buffer.from(whole + whole.replaceAll(/"[ab]"/g, (id) => id.toUpperCase())),
    "is not a JSON list",
  ],
  [[row("a"), row("a")], 'item 2 has the id "a" of an earlier one'],
  [[LOCOMO], "item 1: question_id is missing"],
  [[row("a", { question_date: "10 April" })], 'question_date is "10 April". Write a time like'],
  [[row("a", { haystack_dates: [] })], "0 haystack_dates for 2 sessions"],
])("refuses bad input %#", async (input, message) => {
  await expect(partsOf(input)).rejects.toThrow(message);
});
