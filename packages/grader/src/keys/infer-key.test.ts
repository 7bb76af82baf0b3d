import { expect, test } from "vitest";
import { type GoldAnswer, inferKey, whyUngradable } from "../index.js";

test.each<[GoldAnswer, string, object]>([
  [25, "How many?", { kind: "number", expected: "25" }],
  ["5 km", "", { kind: "number" }],
  ["$1,200", "", { kind: "money" }],
  ["4 July 1776", "", { kind: "date" }],
  ["007", "", { kind: "value" }],
  [["Oslo", "Christiania"], "", { kind: "value", expected: "Oslo", accept: ["Christiania"] }],
  [
    "14 days. 15 days (including the last day) is also acceptable.",
    "",
    { kind: "duration", expected: "14 days", accept: ["15 days"] },
  ],
  ["25 minutes (or 25:00)", "", { kind: "duration", accept: ["25:00"] }],
  ["You did not mention this information.", "", { kind: "decline" }],
  [false, "Is it?", { kind: "yes-no", expected: "no" }],
  ["No Doubt", "Who sang it?", { kind: "value" }],
  ["The lamp", "Which came first, the rug or the lamp?", { kind: "either-or" }],
  ["B", "Which?\nA. fig\nB. plum", { kind: "multiple-choice", options: ["fig", "plum"] }],
  [
    "Oslo, Bern and Riga",
    "Which?",
    { kind: "list", items: [{ value: "Oslo" }, { value: "Bern" }, { value: "Riga" }] },
  ],
  ["Oslo, Bern, then Riga", "In what order?", { kind: "ordered-list" }],
  ["Perth, Australia", "Where?", { kind: "value" }],
  ["Springfield, Illinois, USA", "Where?", { kind: "value" }],
])("%j, to %j", (gold, question, key) => {
  expect(inferKey(gold, question)).toMatchObject(key);
});

test("says which gold answers no rule can grade", () => {
  const prose = "She would like quiet hotels with rooftop pools and good views of the harbour.";
  expect([prose, "?", "Oslo"].map((gold) => whyUngradable(inferKey(gold)))).toEqual([
    "The gold answer is prose, and not one value.",
    "The gold answer has no words.",
    undefined,
  ]);
  expect(() => inferKey([])).toThrow("The gold answer is a list");
});
