export { caseSelectionSchema, MAX_QUOTA } from "../case-selection.js";
export * from "./across-builds.js";
export { checkKind, checkObject, checkOptions, wrongArgument } from "./arguments.js";
export * from "./bulk.js";
export { compileGlob, globMatcher } from "./glob.js";
export { ignoreRules, type SkipReason } from "./ignore.js";
export * from "./once.js";
export * from "./parallel.js";
export * from "./shapes.js";
