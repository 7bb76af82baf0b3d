import type { Dataset } from "@tallyproof/core";
import { checkShape } from "@tallyproof/core/internal";
import { defaultRuleset, defaultRulesetV2 } from "./built-in-rulesets.js";
import type { Ruleset } from "./ruleset.js";

/**
 * The rules that score a dataset when none are named: `default@1` for generator versions 1 and 2
 * and for Ditto's files, and `default@2` for later versions and imported datasets.
 */
export function rulesetFor(dataset: Pick<Dataset, "generatorVersion" | "extensions">): Ruleset {
  const { generatorVersion, extensions } = checkShape("dataset", dataset, {
    "extensions?": ["text"],
  });
  const isOld = [1, 2].includes(generatorVersion) || extensions?.includes("ditto-artifact@1");
  return isOld ? defaultRuleset : defaultRulesetV2;
}
