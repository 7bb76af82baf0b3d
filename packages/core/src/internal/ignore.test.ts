import { expect, test } from "vitest";
import { ignoreRules } from "./ignore.js";

const rulesOf = (text: string) => ignoreRules(Buffer.from(text), "agent");

test.each([
  ["*.md", ["a.md"], ["docs/a.md", "a.mdx"]],
  ["**/*.md", ["a.md", "docs/deep/a.md"], ["md"]],
  ["**.md", ["a.md", "docs/a.md"], ["md"]],
  ["/build/", ["build", "build/a/b"], ["src/build", "builds"]],
  ["./*/temp?", ["a/temp1", "a/tempx/y"], ["temp1", "a/temp", "a/b/temp1"]],
  ["v[0-2x]\nw[^a]", ["v1", "vx", "wb"], ["v3", "wa"]],
  ["\\*", ["*"], ["a"]],
  ["*.md\n!README*.md\nREADME-secret.md", ["a.md", "README-secret.md"], ["README.md"]],
  ["*\n!src", ["a", "lib/src"], ["src/a", "Dockerfile", "tallyproof.json"]],
  ["\uFEFF# note\r\n\r\n  dist  \r\n", ["dist/a"], ["# note"]],
])("%j leaves out %j and keeps %j", (text, leftOut, kept) => {
  const rules = rulesOf(text);
  expect([...leftOut, ...kept].filter((path) => rules.reasonFor(path))).toEqual(leftOut);
});

test("a folder that is left out is entered only for what a rule may keep", () => {
  const rules = rulesOf("data\ncache\n!data/*/keep");
  expect(["data", "data/a", "cache"].map(rules.mayKeepUnder)).toEqual([true, true, false]);
});

test("a pattern that would stall a RegExp is answered", () => {
  expect(rulesOf(`${"*a".repeat(60)}b`).reasonFor("a".repeat(250))).toBeUndefined();
});

test("rules that take too long in all are refused", () => {
  const rules = rulesOf(`**/*${"a".repeat(120)}b\n`.repeat(500));
  const path = Array(4).fill("a".repeat(250)).join("/");
  const tryMany = () => Array.from({ length: 100 }, () => rules.reasonFor(path));
  expect(tryMany).toThrow("The .dockerignore of agent takes too long to apply.");
});
