import type { MemoryRules } from "../memory/attempt.js";
import { type MemoryRuleOptions, memoryRules } from "../memory/rules.js";
import { englishV2 } from "./english.js";

/** Version 2 of the built-in rules for memory cases. */
export function memoryRulesV2(options: MemoryRuleOptions = {}): MemoryRules {
  return { ...memoryRules(options), english: englishV2 };
}
