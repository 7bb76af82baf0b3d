import { defaultRuleset } from "@tallyproof/composite";
import { expect, test } from "vitest";
import { gradeRows } from "../index.js";

test("a row that cannot be read says why, and stops no other", () => {
  const { verdicts, graded, accuracy } = gradeRows([
    { key: { kind: "date", expected: "soon" }, answer: "Soon" },
    { key: { kind: "riddle", expected: "x" }, answer: "x" },
    { key: '{"kind":', answer: "x" },
    { expected: null, answer: "x" },
    { expected: { deep: [] }, answer: "x" },
    { expected: "x", answer: { text: 5 } },
    { expected: "Oslo", answer: null },
    { expected: "Oslo", answer: "Oslo" },
  ]);
  expect(verdicts.map(({ reason }) => reason)).toEqual([
    ...Array(5).fill("invalid-key"),
    "invalid-answer",
    "empty",
    "match",
  ]);
  expect(verdicts[0]).toMatchObject({ id: 1, score: 0, correct: false });
  expect(verdicts[0]?.explanation).toContain('"soon" cannot be read');
  expect([graded, accuracy?.value]).toEqual([2, 0.5]);
});

test.each<object>([
  { Question: "Where?", "Gold Answer": "Oslo", "Model output": "Oslo" },
  { question: "Where?", answer: "Oslo", hypothesis: "It is Oslo." },
  { question: "Where?", answers: { text: ["Christiania", "Oslo"] }, prediction: "Oslo" },
  { question: "Where?", expected: `['Christiania', "Oslo"]`, answer: "Oslo" },
  { question: "Where?", expected: "Christiania", aliases: "Oslo", answer: "Oslo" },
  {
    case: { question: "Where?", key: { kind: "value", expected: "Oslo" } },
    response: { text: "Oslo" },
  },
  { question: "How many?", key: { kind: "number", expected: 25 }, answer: 25 },
  { question: "Which?", key: { kind: "list", expected: ["fig", "plum"] }, answer: ["plum", "fig"] },
  { question: "Where?", kind: "decline", expected: "", answer: "I don't know." },
  { question: "Is it?", expected: false, answer: "No." },
  { question: "Which?", choices: ["fig", "plum"], expected: "B", answer: "plum" },
])("reads %j", (row) => {
  expect(gradeRows([row]).verdicts[0]).toMatchObject({ correct: true });
});

test("older rules read a key of a newer kind as a value", () => {
  const row = { question: "Is it?", expected: "Yes", answer: "Yes." };
  expect(gradeRows([row], { ruleset: defaultRuleset }).verdicts[0]?.rule).toBe("value@1");
});

test("a miss against prose is marked as doubtful", () => {
  const expected =
    "The user would prefer quiet hotels with rooftop pools and views of the harbour.";
  expect(gradeRows([{ expected, answer: "A calm one." }]).verdicts[0]?.caution).toContain("prose");
});

test("a gold answer that a spreadsheet made ambiguous is marked as doubtful", () => {
  const doubted = (...golds: string[]) =>
    gradeRows(golds.map((expected) => ({ id: expected, expected, answer: "2 January 2023" })))
      .verdicts.filter(({ caution }) => caution?.includes("can mean two"))
      .map(({ id }) => id);
  expect(doubted("2/1/2023", "01/11/23", "3/14/2024", "03/03/2024", "2023-02-01")).toEqual([
    "2/1/2023",
    "01/11/23",
  ]);
  expect(doubted("2,125", "4.500", "0.25")).toEqual([]);
  expect(doubted("2,125", "4.500", "0,25", "0,125")).toEqual(["2,125", "4.500"]);
});

test("a spreadsheet's mark of a gap is no gold answer", () => {
  const rows = ["NaN", "#N/A", "#DIV/0!", "Nan"].map((expected) => ({ expected, answer: "Nan" }));
  expect(gradeRows(rows)).toMatchObject({ total: 4, graded: 1, correct: 1 });
});
