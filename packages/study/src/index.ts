export type { Report, Ruleset, RunCheck, RunSources } from "@tallyproof/composite";
export type {
  Dataset,
  HarnessResponse,
  MemoryCase,
  Random,
  RunSize,
  ToolCall,
  ToolCase,
  Transcript,
} from "@tallyproof/core";
export type { GenerateOptions, Ingredients, WordingPack } from "@tallyproof/dataset-generator";
export type { MemoryVerdict, Span } from "@tallyproof/grader";
export {
  type AgreementChange,
  compareAgreement,
  type JudgedLabel,
  type LabelAgreement,
  measureAgreement,
  type Tally,
} from "./agreement.js";
export {
  compareRulesets,
  type RulesetComparison,
  type RulesetFigures,
  type ShownFlip,
  type TwiceGradedRun,
} from "./compare-rulesets.js";
export {
  compareRuns,
  type FamilyDifference,
  type PairedFigure,
  type RunComparison,
  type UnpairedRun,
} from "./compare-runs.js";
export * from "./deprecated.js";
export { familyStatistics, type FamilyStatistics } from "./families.js";
export type { Figure } from "./figures.js";
export {
  type CaseRuling,
  type Flip,
  type FlipCause,
  flipCauses,
  type Ruling,
  verdictFlips,
  type VerdictFlips,
} from "./flips.js";
export { type AnswerColumn, answerColumns, type AnswerColumns } from "./grade/columns.js";
export {
  type GradedRows,
  gradeRows,
  type GradeRowsOptions,
  type RowVerdict,
} from "./grade/grade-rows.js";
export {
  type BenchmarkImportOptions,
  importBenchmark,
  type ImportedPart,
  PUBLIC_BENCHMARKS,
  type PublicBenchmark,
  type UngradableQuestion,
} from "./import/import-benchmark.js";
export { totalOfParts } from "./import/total-of-parts.js";
export { type Label, parseLabels } from "./labels.js";
export { type Noise, seedNoise, type Spread } from "./noise.js";
export {
  checkPack,
  type CheckPackOptions,
  type PackCheck,
  type PackComparison,
  type PackEase,
} from "./packs/check-pack.js";
export { builtInCheats } from "./responders/built-in-cheats.js";
export type { Cheat } from "./responders/cheat.js";
export { honestResponder } from "./responders/honest.js";
export { dumpHaystack } from "./responders/memory-cheats.js";
export { perfectResponder } from "./responders/perfect.js";
export {
  type Replies,
  type Reply,
  type Responder,
  type SimulateOptions,
  simulateRun,
  type Sitting,
} from "./responders/responder.js";
export type { Interval } from "./statistics/interval.js";
export {
  type CheatResult,
  type Misreading,
  type Study,
  studyBenchmark,
  type StudyOptions,
} from "./study.js";
export {
  type RunToVerify,
  type RunVerification,
  verifyRun,
  type VerifyRunOptions,
} from "./verify/verify-run.js";
