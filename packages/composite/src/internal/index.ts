export { compareCases, compareFields } from "../differences.js";
export { matchRecords } from "../match-run.js";
export { checkOf, ofAnotherSeed } from "../run-check.js";
