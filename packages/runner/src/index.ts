export type { Dataset, Transcript } from "@tallyproof/core";
export type { GatewayOptions, ListenOptions } from "@tallyproof/gateway";
export type { Sandbox, SandboxImage, SandboxLimits } from "@tallyproof/sandbox";
export * from "./deprecated.js";
export type { HarnessRunOptions, RunEvent } from "./options.js";
export { failedTranscript } from "./recorder.js";
export {
  checkHarness,
  runHarness,
  type RunHarnessOptions,
  type ToolServerOptions,
} from "./run-harness.js";
export { runSubmission, type RunSubmissionOptions } from "./run-submission.js";
