import { InputError } from "@tallyproof/core";
import { defaultMemoryRules, defaultToolRules, memoryRules } from "@tallyproof/grader";
import { gatedMean } from "./formula.js";
import { canaryGate } from "./gates/canary.js";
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

/** Every ruleset that has been released, older versions first. */
export const builtInRulesets: readonly Ruleset[] = [defaultRuleset, excuseRejectedDecoysRuleset];

/**
 * The ruleset with this id. A name without a version, such as `default`, gives the last one listed.
 *
 * @param others Rulesets to search after the built-in ones, such as a plug-in's.
 * @throws {@link InputError} `UNKNOWN_RULESET`, listing those at hand.
 */
export function findRuleset(name: string, others: readonly Ruleset[] = []): Ruleset {
  const known = [...builtInRulesets, ...others];
  const found =
    known.find(({ id }) => id === name) ?? known.findLast((ruleset) => nameOf(ruleset) === name);
  if (found) return found;
  const ids = known.map(({ id }) => id).join(", ");
  throw new InputError(
    "UNKNOWN_RULESET",
    `There is no ruleset ${JSON.stringify(name)}. Choose from ${ids}, or pass the plug-in that has it.`,
  );
}
