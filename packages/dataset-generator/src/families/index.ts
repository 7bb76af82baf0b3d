import type { Family } from "../family.js";
import { unaskedFacts, unaskedScenes } from "./memory/filler.js";
import { MEMORY_FAMILIES } from "./memory/index.js";
import { TOOL_FAMILIES } from "./tool/index.js";

/** In the order in which they claim people and things, which is part of each version. */
export const BUILT_IN_FAMILIES: readonly Family[] = [
  ...MEMORY_FAMILIES,
  ...TOOL_FAMILIES,
  unaskedScenes,
  unaskedFacts,
];
