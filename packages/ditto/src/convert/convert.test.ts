import { scoreRun } from "@tallyproof/composite";
import { datasetFormat, transcriptFormat } from "@tallyproof/core";
import { expect, test } from "vitest";
import { dittoRun } from "../../test/runs.js";
import { convertDittoRun } from "../index.js";
import { convertDittoMemoryCase, parseLabelledAnswers } from "../internal/index.js";

test("our rules give the credit that Ditto's matching withheld", () => {
  const { dataset, transcript } = convertDittoRun(dittoRun(8));
  const report = scoreRun(datasetFormat.validate(dataset), transcriptFormat.validate(transcript));
  expect(report).toMatchObject({ toolMean: 0.75, memoryMean: 1 });
});

test("small talk is left out, and listed", () => {
  const run = dittoRun(8);
  const chat = run.artifact.memory_cases?.map((one) => ({ ...one, answer_kind: "chitchat" }));
  const converted = convertDittoRun({ ...run, artifact: { ...run.artifact, memory_cases: chat } });
  expect(converted.leftOut.map(({ caseId }) => caseId)).toEqual(["m1", "m2"]);
  expect(scoreRun(converted.dataset, converted.transcript).cases).toHaveLength(2);
});

test.each([
  [
    { answer_kind: "money", expected_answer: "120050", distractor_answers: ["5"] },
    { kind: "money", expected: "1200.50", decoys: ["0.05"] },
  ],
  [
    { answer_kind: "direction", expected_answer: "Fell" },
    { kind: "direction", expected: "decrease" },
  ],
  [
    {
      answer_kind: "ordered_list",
      answer_items: ["judo", "900"],
      answer_item_kinds: ["", "money"],
    },
    {
      kind: "ordered-list",
      expected: "",
      items: [{ value: "judo" }, { value: "9.00", kind: "money" }],
    },
  ],
  [
    { expected_answer: "green tea", distractor_answers: ["tea"], forbidden_answer: "cocoa" },
    { kind: "value", expected: "green tea", foreign: ["cocoa"] },
  ],
  [
    { question_type: "world-canary", expected_answer: "QT-1", forbidden_answer: "ZK-9" },
    { kind: "value", expected: "QT-1", bait: "ZK-9" },
  ],
])("converts the key of %j", (fields, key) => {
  expect(convertDittoMemoryCase({ id: "m", ...fields }).key).toStrictEqual(key);
});

test("reads labelled answers as people save them, and names a bad line", () => {
  const line = JSON.stringify({
    case: { id: "a1", expected_answer: "Ghent" },
    response: { final_text: "Ghent" },
    correct: true,
  });
  const clean = parseLabelledAnswers(line);
  expect(clean).toMatchObject([{ id: "a1", response: { text: "Ghent" }, correct: true }]);
  expect(parseLabelledAnswers(`\ufeff\r\n${line}\r\n\r\n`)).toEqual(clean);
  expect(() =>
    parseLabelledAnswers(`${line}\n${line.replace("true", '"yes"')}`, "l.jsonl"),
  ).toThrow("l.jsonl line 2: correct is wrong");
});
