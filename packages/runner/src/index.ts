export type { HarnessRunOptions, RunEvent } from "./options.js";
export { failedTranscript } from "./recorder.js";
export {
  checkHarness,
  runHarness,
  type RunHarnessOptions,
  type ToolServerOptions,
} from "./run-harness.js";
export { runSubmission, type RunSubmissionOptions } from "./run-submission.js";
export * from "./deprecated.js";
