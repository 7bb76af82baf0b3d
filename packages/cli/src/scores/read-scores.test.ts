import { describe, expect, test } from "vitest";
import { parseScores } from "./read-scores.js";

function read(content: string | Buffer) {
  const notes: string[] = [];
  return { ...parseScores(Buffer.from(content), "f", (note) => notes.push(note)), notes };
}

const TIME = "2026-07-13T21:30:00Z";
const expected = [{ id: "zoë", hotkey: "zoë", score: 0.575, firstSeen: TIME }];
const clean = `hotkey,score,firstSeen\nzoë,0.575,${TIME}\n`;
const object = JSON.stringify({ hotkey: "zoë", score: 0.575, first_seen: TIME, owner: null });

test.each([
  ["plain CSV", clean],
  ["a byte order mark, CRLF and blank rows", `\uFEFF${clean}\n,,\n`.replaceAll("\n", "\r\n")],
  ["UTF-16 with tabs", Buffer.from(`\uFEFF${clean.replaceAll(",", "\t")}`, "utf16le")],
  ["Windows-1252", Buffer.from(clean, "latin1")],
  [
    "a title, semicolons and decimal commas",
    `sep=;\nRound 3\n\nMiner;Score;First seen\nzoë;0,575;13.07.2026 21:30`,
  ],
  [
    "quotes, a percentage and a clock of 12 hours",
    `"hotkey","Score (%)","date"\n"zoë","57.5%","Jul 13, 2026 9:30 PM"`,
  ],
  [
    "a comment, a repeated header and a total",
    `${clean}# end\nhotkey,score,firstSeen\nTotal,0.575,`,
  ],
  ["a JSON list", `[${object}]`],
  ["JSON under entries", `{"entries": [${object}]}`],
])("reads %s", (_, content) => {
  expect(read(content).entries).toEqual(expected);
});

test("reads JSON Lines, and numbers a miner's later entries", () => {
  expect(read(`${object}\n\n${object}`).entries.map(({ id }) => id)).toEqual(["zoë", "zoë#2"]);
});

test("an id that starts like a comment is kept", () => {
  expect(read("id,hotkey,score\n#1,a,0.5").entries).toMatchObject([{ id: "#1", hotkey: "a" }]);
});

test("without times the rows are in order of arrival, and it says so", () => {
  const { entries, notes } = read("uid,score,eror\n7,0.5,1\n3,0.6,1");
  expect(entries).toMatchObject([
    { hotkey: "7", firstSeen: "1970-01-01T00:00:00Z" },
    { hotkey: "3", firstSeen: "1970-01-01T00:00:00.000001Z" },
  ]);
  expect(notes).toEqual(["f: not read: eror.", expect.stringContaining("order of arrival")]);
});

test("in a map of scores the best counts as the first", () => {
  expect(read('{"a": 0.5, "b": 0.51}').entries.map(({ id }) => id)).toEqual(["b", "a"]);
});

describe("refuses", () => {
  test.each([
    ["title\nhotkey,score\na,0.5\nb,NaN", 'f line 4: score is "NaN"'],
    ["hotkey,score\na,57.5", "f line 2: score is wrong"],
    ["hotkey,score\na,0,5", "line 2 has more cells than the header"],
    ["hotkey,score,firstSeen\na,0.5,01/02/2026", "Write the year first"],
    [`${clean}b,0.5,`, "f line 3: firstSeen is missing"],
    ["hotkey,score,composite\na,0.5,0.6", "gives score twice"],
    ['hotkey,score\n"a,0.5', "f is not valid CSV"],
    ["a,0.5", "f is no list of scores"],
    ['{"format": "tallyproof/dataset"}', "f is no list of scores"],
    ["[0.5]", "f entry 1 is no object"],
    ["\n", "f is empty"],
  ])("%j", (content, message) => {
    expect(() => read(content)).toThrow(message);
  });
});
