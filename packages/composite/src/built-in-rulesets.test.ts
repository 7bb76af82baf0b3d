import { expect, test } from "vitest";
import { memoryCase, reportOf } from "../test/runs.js";
import { builtInRulesets, defaultRuleset, findRuleset, rulesetHash } from "./index.js";

// Stored reports and signed scores name these hashes. Add a new version; never change a line.
test("a released ruleset never moves", () => {
  const hashes = builtInRulesets.map((ruleset) => `${ruleset.id} ${rulesetHash(ruleset)}`);
  expect(hashes).toMatchInlineSnapshot(`
    [
      "default@1 ad59b258830414a335f52d2c4acdcaeda7a652e1c98f797bae06a8af34e8a634",
      "excuse-rejected-decoys@1 d137baa8f1b7d455e17fa7c56bbf92ba81ec106f1965be66fb5bcbd9e2f978de",
    ]
  `);
});

test("only the variant excuses a decoy that the answer rejects", () => {
  const ruleset = findRuleset("excuse-rejected-decoys");
  expect(reportOf([memoryCase("Ghent, not Porto.")]).composite).toBe(0);
  expect(reportOf([memoryCase("Ghent, not Porto.")], { ruleset }).composite).toBe(1);
  expect(reportOf([memoryCase("Ghent, not Basel.")], { ruleset }).composite).toBe(0);
});

test("finds a ruleset by id, or the last of a name", () => {
  const mine = ["mine@1", "mine@2"].map((id) => ({ ...defaultRuleset, id }));
  expect(findRuleset("mine@1", mine).id).toBe("mine@1");
  expect(findRuleset("mine", mine).id).toBe("mine@2");
  expect(() => findRuleset("mine")).toThrow("Choose from default@1, excuse-rejected-decoys@1");
});
