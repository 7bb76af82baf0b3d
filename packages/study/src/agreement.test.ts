import { defaultRuleset, excuseRejectedDecoysRuleset } from "@tallyproof/composite";
import { expect, test } from "vitest";
import { compareAgreement, type Label, measureAgreement, parseLabels } from "./index.js";

const asked = {
  question: "Where do I live?",
  key: { kind: "value", expected: "Ghent", decoys: ["Porto"] },
};

function label(id: string, text: string, correct: boolean, tag?: string): Label {
  return { id, ...(tag ? { tag } : {}), case: asked, response: { text }, correct };
}

test("counts both kinds of mistake, in all and by tag", () => {
  const agreement = measureAgreement([
    label("rejected", "Ghent, not Porto.", true, "negation"),
    label("accepted", "Ghent.", false),
    label("right", "Ghent.", true),
    label("wrong", "Not Ghent.", false, "negation"),
  ]);
  expect(agreement).toMatchObject({
    ...{ total: 4, agreed: 2, agreement: 0.5, wrongAccepted: 1, rightRejected: 1 },
    tags: [
      { tag: "negation", agreed: 1, wrongAccepted: 0, rightRejected: 1 },
      { tag: "untagged", agreed: 1, wrongAccepted: 1, rightRejected: 0 },
    ],
    disagreements: [{ id: "accepted" }, { id: "rejected", verdict: { reason: "decoy" } }],
  });
});

test("five fixed and one broken happen by chance 14 times in 64", () => {
  const labels = ["a", "b", "c", "d", "e", "f"].map((id) =>
    label(id, "Ghent, not Porto.", id !== "f"),
  );
  expect(compareAgreement(labels, defaultRuleset, excuseRejectedDecoysRuleset)).toEqual({
    fixed: ["a", "b", "c", "d", "e"],
    broken: ["f"],
    pValue: 14 / 64,
  });
  expect(compareAgreement(labels, defaultRuleset, defaultRuleset).pValue).toBe(1);
});

test("names the answer whose kind the ruleset lacks", () => {
  const unknown = {
    ...label("x7", "", true),
    case: { ...asked, key: { kind: "colour", expected: "" } },
  };
  expect(() => measureAgreement([unknown])).toThrow(
    /"x7": The ruleset has no answer kind "colour"/,
  );
  expect(() => measureAgreement([])).toThrow("no labelled answers");
});

test("reads labels as people save them, and names a bad line", () => {
  const line = JSON.stringify({ case: asked, response: { text: "Ghent" }, correct: true });
  const ids = parseLabels(`\uFEFF${line}\r\n\r\n${line}\r\n`).map(({ id }) => id);
  expect(ids).toEqual(["line 1", "line 3"]);
  expect(() => parseLabels(`${line}\n${line.replace("true", '"yes"')}`, "mine.jsonl")).toThrow(
    "mine.jsonl line 2: correct is wrong",
  );
});
