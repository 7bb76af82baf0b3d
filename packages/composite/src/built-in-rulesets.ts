import { InputError } from "@tallyproof/core";
import { checkKind, checkShape } from "@tallyproof/core/internal";
import {
  defaultMemoryRules,
  defaultToolRules,
  memoryRules,
  memoryRulesV2,
  toolRulesV2,
} from "@tallyproof/grader";
import { gatedMean, stratifiedMean } from "./formula.js";
import { averagedCanaryGate, canaryGate } from "./gates/canary.js";
import { consistencyGate } from "./gates/consistency.js";
import { efficiencyGate } from "./gates/efficiency.js";
import { extendRuleset, nameOf, type Ruleset } from "./ruleset.js";

/** The rules that Ditto published, with text read as a person reads it. */
export const defaultRuleset: Ruleset = {
  id: "default@1",
  description: "The published rules: any decoy in an answer scores zero.",
  memory: defaultMemoryRules,
  tools: defaultToolRules,
  gates: [
    /* @__PURE__ */ efficiencyGate(),
    /* @__PURE__ */ consistencyGate(),
    /* @__PURE__ */ canaryGate(),
  ],
  weights: { tool: 0.5, memory: 0.5 },
  formula: gatedMean,
};

/** The default rules, but "Ghent, not Porto" is a right answer for Ghent. */
export const excuseRejectedDecoysRuleset: Ruleset = /* @__PURE__ */ extendRuleset(defaultRuleset, {
  id: "excuse-rejected-decoys@1",
  description: "The default rules, but a decoy that the answer plainly rejects costs nothing.",
  memory: /* @__PURE__ */ memoryRules({ excuseRejectedDecoys: true }),
});

/** Reads chatty answers, names and choices, and compares tool arguments by their schema. */
export const defaultRulesetV2: Ruleset = /* @__PURE__ */ extendRuleset(defaultRuleset, {
  id: "default@2",
  description: "Grades what an answer concludes. Any decoy in an answer scores zero.",
  memory: /* @__PURE__ */ memoryRulesV2(),
  tools: /* @__PURE__ */ toolRulesV2(),
  gates: [/* @__PURE__ */ averagedCanaryGate()],
  formula: stratifiedMean,
});

/** `default@2`, but "Ghent, not Porto" is a right answer for Ghent. */
export const excuseRejectedDecoysRulesetV2: Ruleset = /* @__PURE__ */ extendRuleset(
  defaultRulesetV2,
  {
    id: "excuse-rejected-decoys@2",
    description: "default@2, but a decoy that the answer plainly rejects costs nothing.",
    memory: /* @__PURE__ */ memoryRulesV2({ excuseRejectedDecoys: true }),
  },
);

/** Every ruleset that has been released, older versions first. */
export const builtInRulesets: readonly Ruleset[] = [
  defaultRuleset,
  excuseRejectedDecoysRuleset,
  defaultRulesetV2,
  excuseRejectedDecoysRulesetV2,
];

/**
 * The ruleset with this id. A name without a version gives the last of `others` that has it. A
 * built-in name such as `default` means version 1 for ever, so that no release moves a fork's base.
 *
 * @param others Rulesets to search after the built-in ones, such as a plug-in's.
 * @throws {@link InputError} `UNKNOWN_RULESET`, listing those at hand.
 */
export function findRuleset(name: string, others?: readonly Ruleset[]): Ruleset {
  checkKind("name", name, "text");
  const known = [...builtInRulesets, ...checkShape("others", others ?? [], [{ id: "text" }])];
  const found =
    known.find(({ id }) => id === name) ??
    others?.findLast((ruleset) => nameOf(ruleset) === name) ??
    builtInRulesets.find((ruleset) => nameOf(ruleset) === name);
  if (found) return found;
  const ids = known.map(({ id }) => id).join(", ");
  throw new InputError(
    "UNKNOWN_RULESET",
    `There is no ruleset ${JSON.stringify(name)}. Choose from ${ids}, or pass the plug-in that has it.`,
  );
}
