import { randomStream } from "@tallyproof/core";
import { expect, test } from "vitest";
import { VERSION_1, VERSION_2 } from "../families/definitions.js";
import { createGrammar, createSpeaker } from "./grammar.js";

const speaker = (version = 1) =>
  createSpeaker(
    randomStream("grammar"),
    createGrammar((version === 1 ? VERSION_1 : VERSION_2).voice.part),
  );

test("choices nest, and may be empty", () => {
  const say = speaker();
  const said = new Set(Array.from({ length: 100 }, () => say("a{b|c{d|e}|}f")));
  expect([...said].sort()).toEqual(["abf", "acdf", "acef", "af"]);
});

test("a slot takes a capital and an article", () => {
  const slots = { one: "oboe", two: "ukulele", count: 0 };
  expect(speaker()("<A one>, <a two>, <Two>, <count>", slots)).toBe(
    "An oboe, a ukulele, Ukulele, 0",
  );
});

test("a slot's value is never read as a template, and the first value wins", () => {
  expect(speaker()("<x> | <y>", { x: "{<y>|}" }, { x: "no", y: "y" })).toBe("{<y>|} | y");
});

test("each version uses up its own templates before it repeats one", () => {
  const wording = ["a", "b", "c", "d", "e", "f"];
  const round = (version: number): string[] => {
    const say = speaker(version);
    return [say(wording), say(wording), say(wording)].sort();
  };
  expect([round(1), round(2)]).toEqual([
    ["a", "c", "e"],
    ["b", "d", "f"],
  ]);
  expect(speaker(2)(["only"])).toBe("only");
});

test.each([
  ["{a|b", 'has a "{" too many'],
  ["a}", 'has a "}" too many'],
  ["1 < 2", "has a stray <"],
  ["<who>", "has no value for <who>"],
  ["<constructor>", "has no value for <constructor>"],
  [[], "is an empty list"],
])("refuses %j", (wording, message) => {
  expect(() => speaker()(wording, {})).toThrow(message);
});
