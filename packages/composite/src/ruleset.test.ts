import { memoryRules, toolRules } from "@tallyproof/grader";
import { expect, test } from "vitest";
import { canaryCase, memoryCase, reportOf, toolCase } from "../test/runs.js";
import {
  canaryGate,
  defaultRuleset,
  extendRuleset,
  type RulesetChanges,
  rulesetHash,
} from "./index.js";

function fork(changes: Omit<RulesetChanges, "id">) {
  return extendRuleset(defaultRuleset, { id: "fork@1", ...changes });
}

const finding = { reason: "custom", explanation: "By the fork." };

test("a rule takes the place of the one with its name", () => {
  const ruleset = fork({ gates: [canaryGate({ missFactor: 0.6 })] });
  const { gates } = reportOf([canaryCase("No idea.")], { ruleset });
  expect(gates.map(({ factor }) => factor)).toEqual([1, 1, 0.6]);
  expect(reportOf([canaryCase("No idea.")]).gates[2]?.factor).toBe(0.85);
});

test("a fork adds kinds, tool rules and gates, and changes the weights", () => {
  const ruleset = fork({
    kinds: [{ id: "any@1", name: "any", grade: () => ({ score: 0.5, ...finding }) }],
    accuracy: [{ id: "generous@1", judge: () => ({ score: 0.25, ...finding }) }],
    gates: [{ id: "half@1", name: "half", measure: () => ({ factor: 0.5, ...finding }) }],
    weights: { tool: 0.2, memory: 0.8 },
  });
  const played = [toolCase(1), memoryCase("Hello", { key: { kind: "any", expected: "" } })];
  // (0.2 × 0.25 + 0.8 × 0.5) × 0.5
  expect(reportOf(played, { ruleset })).toMatchObject({
    composite: 0.225,
    ruleset: { id: "fork@1", hash: rulesetHash(ruleset) },
  });
});

test("a fork drops rules by name, and a typo is refused", () => {
  expect(fork({ without: ["canary"] }).gates).toHaveLength(2);
  expect(() => fork({ without: ["canery"] })).toThrow('default@1 has no rule "canery"');
});

test("the hash moves with any parameter, id or order, and not with the name", () => {
  const variants = [
    defaultRuleset,
    fork({ weights: { tool: 0.4, memory: 0.6 } }),
    fork({ tools: toolRules({ unobservedCap: 0 }) }),
    fork({ tools: toolRules({ argumentLimits: { maxRivals: 0 } }) }),
    fork({ memory: memoryRules({ correctAt: 0.9 }) }),
    fork({ gates: [canaryGate({ baitFactor: 0.25 })] }),
    fork({ gates: [{ ...canaryGate(), id: "canary@2" }] }),
    fork({ formula: { ...defaultRuleset.formula, id: "gated-mean@2" } }),
    { ...defaultRuleset, gates: defaultRuleset.gates.toReversed() },
  ];
  expect(new Set(variants.map(rulesetHash)).size).toBe(variants.length);
  expect(rulesetHash(fork({}))).toBe(rulesetHash(defaultRuleset));
});

test("names weights and factors that would leave [0, 1]", () => {
  expect(() => fork({ weights: { tool: 0.6, memory: 0.6 } })).toThrow("add up to 1.2");
  const bonus = { id: "bonus@1", name: "bonus", measure: () => ({ factor: 2, ...finding }) };
  const ruleset = fork({ gates: [bonus] });
  expect(() => reportOf([toolCase(1)], { ruleset })).toThrow("The factor from bonus@1 is 2");
});

test("a fork's English is part of its hash, down to one cue", () => {
  const hashes = [[], ["nae"], ["dinnae"]].map((not) => {
    const english = { id: "english@1", cues: { scope: { not } } };
    return rulesetHash(extendRuleset(defaultRuleset, { id: "scots@1", english }));
  });
  expect(new Set([rulesetHash(defaultRuleset), ...hashes]).size).toBe(4);
});
