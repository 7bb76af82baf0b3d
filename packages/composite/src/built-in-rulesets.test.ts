import { expect, test } from "vitest";
import { memoryCase, reportOf } from "../test/runs.js";
import { builtInRulesets, defaultRuleset, findRuleset, rulesetHash } from "./index.js";

// Stored reports and signed scores name these hashes. Add a new version; never change a line.
test("a released ruleset never moves", () => {
  const hashes = builtInRulesets.map((ruleset) => `${ruleset.id} ${rulesetHash(ruleset)}`);
  expect(hashes).toMatchInlineSnapshot(`
    [
      "default@1 498f8a9b097e711a7c5ea401b133e190193fb9d2e39e4421e479659fecbca283",
      "excuse-rejected-decoys@1 39f00d5ae278a794b58ca1fbbb2bea5f282ef69786fff29fd88bee2a0ca4ffbd",
      "default@2 aba44d85c9f2ff3b57a4de4b0acae3fbdf0b63b7a3037125b445b4f73ddbe6c7",
      "excuse-rejected-decoys@2 0049c8a187eacb12586f46d9fba923e84a9e10899bd52d7bbd09715e15b40069",
    ]
  `);
});

test("only the variant excuses a decoy that the answer rejects", () => {
  const ruleset = findRuleset("excuse-rejected-decoys");
  expect(reportOf([memoryCase("Ghent, not Porto.")]).composite).toBe(0);
  expect(reportOf([memoryCase("Ghent, not Porto.")], { ruleset }).composite).toBe(1);
  expect(reportOf([memoryCase("Ghent, not Basel.")], { ruleset }).composite).toBe(0);
});

test("finds a ruleset by id, the last of a name, or version 1 of a built-in name", () => {
  expect(findRuleset("default").id).toBe("default@1");
  const mine = ["mine@1", "mine@2"].map((id) => ({ ...defaultRuleset, id }));
  expect(findRuleset("mine@1", mine).id).toBe("mine@1");
  expect(findRuleset("mine", mine).id).toBe("mine@2");
  expect(() => findRuleset("mine")).toThrow("Choose from default@1, excuse-rejected-decoys@1");
});
