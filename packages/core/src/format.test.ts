import { expect, test } from "vitest";
import { parseJsonLines } from "./parse.js";
import { transcriptFormat } from "./transcript.js";

const transcript = {
  format: "tallyproof/transcript",
  formatVersion: 1,
  seed: "42",
  size: "small",
  generatorVersion: 1,
  datasetHash: "0".repeat(64),
  cases: [{ caseId: "a", response: { text: "Kraków {" }, observedCalls: [], latencyMs: 3 }],
};
const text = JSON.stringify(transcript, null, 2);
const changed = (changes) => JSON.stringify({ ...transcript, ...changes });

test.each([
  ["UTF-8 with a mark and CRLF", Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}\r\n\r\n`)],
  ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("%s reads like a clean file", (_name, bytes) => {
  expect(transcriptFormat.parse(bytes)).toEqual(transcript);
});

test.each([
  [" \n", "t.json is empty"],
  [text.slice(0, -20), "t.json is cut off"],
  ["<html>", "t.json is not valid JSON"],
  [Buffer.from(text, "latin1"), "t.json is not valid UTF-8"],
  ["[]", 't.json has no "format" field'],
  [changed({ format: "tallyproof/dataset" }), "t.json is a tallyproof/dataset file"],
  [changed({ formatVersion: 2 }), "Upgrade tallyproof"],
  [changed({ seed: 42 }), "t.json: seed is wrong: expected string"],
  [changed({ cases: [{ caseId: "a", latencyMs: 1 }] }), "cases[0].observedCalls is missing"],
])("names the cause: %#", (input, message) => {
  expect(() => transcriptFormat.parse(input, "t.json")).toThrow(message);
});

test("JSON Lines skip blank lines and name a bad one", () => {
  expect(parseJsonLines("\uFEFF1\r\n\r\n2")).toEqual([
    { line: 1, value: 1 },
    { line: 3, value: 2 },
  ]);
  expect(() => parseJsonLines('1\n{"a":', "a.jsonl")).toThrow("a.jsonl line 2 is cut off");
});
