import { expect, test } from "vitest";
import { runCommand } from "../../test/run-command.js";
import { scratchFile } from "../../test/stored-run.js";
import { gradeCommand } from "./grade.js";

const grade = (content: string | Uint8Array, ...flags: string[]) =>
  runCommand(gradeCommand, ["grade", scratchFile("answers", content), ...flags]);

async function json(content: string | Uint8Array, ...flags: string[]) {
  return JSON.parse((await grade(content, "--json", ...flags)).stdout);
}

const ROWS = [
  {
    id: "a",
    question: "Where?",
    expected: "Zürich",
    answer: "In Zurich,\nI think.",
    correct: true,
  },
  { id: "b", question: "How many?", expected: 25, answer: "Twenty-six", correct: true },
];
const CSV =
  'id,question,expected,answer,correct\na,Where?,Zürich,"In Zurich,\nI think.",TRUE\nb,How many?,25,Twenty-six,1\n';

test.each<[string, string | Uint8Array]>([
  ["CSV", CSV],
  ["Excel's CSV", Buffer.from(`Run 7\r\n\r\n${CSV.replace(/,(?!\n)/g, ";")};;;;\r\n`, "latin1")],
  ["JSON", JSON.stringify(ROWS, null, 2)],
  ["a list in an object", JSON.stringify({ model: "m", results: ROWS })],
  ["rows by id", JSON.stringify(Object.fromEntries(ROWS.map(({ id, ...row }) => [id, row])))],
  ["JSON Lines", ROWS.map((row) => JSON.stringify(row)).join("\r\n")],
])("grades %s", async (_, content) => {
  expect(await json(content)).toMatchObject({
    ruleset: { id: "default@2" },
    accuracy: { value: 0.5, low: 0.094531, high: 0.905469 },
    agreement: { agreed: 1, rightRejected: 1, wrongAccepted: 0 },
    verdicts: [
      { id: "a", score: 1, correct: true, reason: "match", kind: "value" },
      { id: "b", score: 0, correct: false, reason: "mismatch", kind: "number" },
    ],
  });
});

test("a flag names the columns that it cannot guess", async () => {
  const csv = "Frage,Soll,Ist\nWhere?,Oslo,Oslo\n";
  expect((await json(csv)).error.code).toBe("WRONG_FORMAT");
  const flags = ["--column", "expected=Soll", "--column", "answer=Ist"];
  expect((await json(csv, ...flags)).correct).toBe(1);
  expect((await json(csv, ...flags, "--column", "id=Nr")).error.message).toContain(
    "Frage, Soll, Ist",
  );
});

test("reads Ditto's labelled answers, under the newest version of the rules that are named", async () => {
  const line = JSON.stringify({
    case: {
      id: "x",
      question_type: "recall",
      answer_kind: "value",
      question: "Where do I live?",
      expected_answer: "Ghent",
      distractor_answers: ["Porto"],
    },
    response: { final_text: "Ghent, not Porto." },
    correct: true,
  });
  expect((await json(line)).verdicts[0].reason).toBe("decoy");
  const excused = await json(line, "--ruleset", "excuse-rejected-decoys");
  expect([excused.ruleset.id, excused.correct]).toEqual(["excuse-rejected-decoys@2", 1]);
});

test("prints the misses and the totals, with anyone's text kept as text", async () => {
  const { stdout } = await grade(
    JSON.stringify([{ id: "\u001b[2J\nx", question: "Where?", expected: "Oslo", answer: "Bern" }]),
  );
  expect(stdout).toContain("\\u001b[2J x");
  expect(stdout).toContain("0 of 1 (0.0%), 95% interval 0.0% to 79.3%");
});

test("says which rows are in doubt, and why", async () => {
  expect((await grade("id,expected,answer\na,2/1/2023,1 February 2023\n")).stdout).toMatch(
    /In doubt +1 row, such as a: The gold answer 2\/1\/2023 can mean two days/,
  );
});

test.each([
  ["", "EMPTY_INPUT"],
  ["question,expected,answer\n", "EMPTY_INPUT"],
  ["question,expected,answer\nWhere?,Oslo,Oslo, Norway\n", "INVALID_CSV"],
  ["question,answer\nWhere?,Oslo\n", "MISSING_COLUMN"],
  ['[{"answer": "Oslo"', "CUT_OFF"],
  ['// exported\n{"id": 1, "expected": "Oslo", "answer": "Oslo"}\n', "INVALID_JSON"],
])("refuses %j", async (content, code) => {
  expect((await json(content)).error.code).toBe(code);
});

test("a plug-in adds a cue of negation", async () => {
  const english = { id: "scots@1", cues: { scope: { not: ["dinnae"] } } };
  const plugin = JSON.stringify({ rulesets: [{ id: "scots@1", extends: "default@2", english }] });
  const flags = ["--plugin", scratchFile("scots.mjs", `export default ${plugin};`)];
  const row =
    '{"question":"Where do I live?","expected":"Ghent","answer":"You dinnae live in Ghent."}';
  expect((await json(row, ...flags, "--ruleset", "scots@1")).verdicts[0].reason).toBe("negated");
});
