export type {
  AnswerKey,
  ArgumentMatcher,
  FileFormat,
  HarnessResponse,
  Json,
  MemoryCase,
  ToolCall,
  ToolCase,
  ToolDefinition,
} from "@tallyproof/core";
export * from "./deprecated.js";
export { type EnglishChanges, extendEnglish, type ScopePass } from "./extend-english.js";
export { type GoldAnswer, inferKey, whyUngradable } from "./keys/infer-key.js";
export * from "./memory/index.js";
export * from "./text/index.js";
export * from "./tools/index.js";
export type { TextLimits } from "./version-2/argument-check.js";
export { englishV2 } from "./version-2/english.js";
export { memoryRulesV2 } from "./version-2/memory-rules.js";
export { type ToolRuleOptionsV2, toolRulesV2 } from "./version-2/tool-rules.js";
