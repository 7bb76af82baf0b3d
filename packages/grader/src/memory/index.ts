export type { AnswerKind, Attempt, Disqualifier, MemoryRules } from "./attempt.js";
export {
  gradeMemoryCase,
  type GradeMemoryOptions,
  type MemoryVerdict,
} from "./grade-memory-case.js";
export {
  type AnswerRules,
  type AnswerVerdict,
  type Credit,
  type RuleFinding,
  gradeAnswer,
  type KindRule,
  type Rule,
  type ZeroRule,
} from "./pipeline.js";
export { defaultMemoryRules, type MemoryRuleOptions, memoryRules } from "./rules.js";
