import { readFileSync } from "node:fs";
import { hashJson } from "@tallyproof/core";
import { parseLabelledAnswers } from "@tallyproof/ditto/internal";
import { gradeMemoryCase, memoryRules } from "@tallyproof/grader";
import { expect, test } from "vitest";

const FIXTURES = new URL("../../../packages/grader/fixtures/answers/", import.meta.url);

/** The answers that are known to be misread. The figures in docs/answers.md count these. */
const MISREAD = {
  "batch-1.jsonl": [],
  "batch-2.jsonl": ["b2-035", "b2-068", "b2-246"],
  "batch-3.jsonl": ["b3-045", "b3-155"],
  "batch-4.jsonl": ["b4-137"],
  "batch-5.jsonl": ["b5-026", "b5-062", "b5-069"],
  "batch-6.jsonl": [],
  "batch-7.jsonl": ["b7-103"],
};

test.each(Object.entries(MISREAD))("%s is graded as it is labelled", (file, misread) => {
  const rules = memoryRules({ excuseRejectedDecoys: true });
  const answers = parseLabelledAnswers(readFileSync(new URL(file, FIXTURES)));
  const disagreements = answers.filter(
    (answer) => gradeMemoryCase(answer.case, answer.response, { rules }).correct !== answer.correct,
  );
  expect(answers.length).toBeGreaterThan(100);
  expect(disagreements.map(({ id }) => id)).toEqual(misread);
});

/** The end of the hash of the whole verdicts that release 1 gave, with decoys barred and excused. */
const RELEASE_1 = {
  "batch-1.jsonl": "984e91fded3a361c",
  "batch-2.jsonl": "724ab6f1459de22e",
  "batch-3.jsonl": "adcafd4610acdabc",
  "batch-4.jsonl": "2bdcedb0224fefdb",
  "batch-5.jsonl": "4a23b4161eb31205",
  "batch-6.jsonl": "d5c9af0e4ef3c9be",
  "batch-7.jsonl": "dcbeceb8909dcc98",
};

test.each(Object.entries(RELEASE_1))("%s has the verdicts of release 1", (file, hash) => {
  const both = [memoryRules(), memoryRules({ excuseRejectedDecoys: true })];
  const verdicts = parseLabelledAnswers(readFileSync(new URL(file, FIXTURES))).flatMap((answer) =>
    both.map((rules) => gradeMemoryCase(answer.case, answer.response, { rules })),
  );
  expect(hashJson(verdicts).slice(-16)).toBe(hash);
});
