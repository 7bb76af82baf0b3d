export { DEFAULT_LIMITS, type SandboxLimits } from "./limits.js";
export { localSandbox } from "./local/local-sandbox.js";
export { type SubmissionManifest, submissionManifestFormat } from "./local/manifest.js";
export type {
  BuildOptions,
  BuildResult,
  CommandOptions,
  CommandResult,
  Environment,
  ExecOptions,
  LaunchOptions,
  Listeners,
  RunOptions,
  Sandbox,
  SandboxImage,
  Service,
  Workspace,
  WorkspaceOptions,
} from "./sandbox.js";
export type { SubmissionLimits } from "./submission/entry.js";
export type { SkipReason } from "./submission/ignore.js";
export {
  hashSourceFiles,
  readSubmission,
  type SkippedPath,
  type SubmissionSource,
} from "./submission/read-submission.js";

// For writing an adapter.
export { type Dockerfile, type DockerfileInstruction, parseDockerfile } from "./dockerfile.js";
export { sandboxClosed, sandboxFault, type SandboxFaultCode, unknownImage } from "./faults.js";
export {
  copyBudget,
  DEFAULT_USER,
  insidePath,
  parseListeners,
  resolveEnvironment,
} from "./launch.js";
export { resolveLimits, resolveTimeout } from "./limits.js";
export { checkSourceFiles, checkSourcePath } from "./submission/paths.js";
export {
  neverStarted,
  type ProcessExit,
  type SandboxProcess,
  type ServiceParts,
  superviseCommand,
  superviseService,
  type Supervision,
} from "./supervise.js";
export {
  type SandboxCheck,
  sandboxConformance,
  type SandboxConformance,
  type SandboxConformanceOptions,
} from "./conformance/suite.js";
