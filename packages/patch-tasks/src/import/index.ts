export { type CommitOptions, importCommit } from "./commit/commit.js";
export type { ImportedTasks, LeftOut } from "./draft.js";
export { importPolyglot, type PolyglotOptions } from "./polyglot/polyglot.js";
export { parsePredictions } from "./predictions.js";
export { importSweBench, type SweBenchOptions } from "./swe-bench.js";
export { writeTasks } from "./write-tasks.js";
