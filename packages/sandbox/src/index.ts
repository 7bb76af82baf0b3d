export type { Fault, FileFormat, SourceFile } from "@tallyproof/core";
export type { SkipReason } from "@tallyproof/core/internal";
export type { ImageBuilder, PushedImage } from "./image-builder.js";
export { DEFAULT_LIMITS, type SandboxLimits } from "./limits.js";
export { localSandbox } from "./local/local-sandbox.js";
export { type SubmissionManifest, submissionManifestFormat } from "./local/manifest.js";
export type { Tunnel } from "./relay/tunnel.js";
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
export {
  hashSourceFiles,
  readSubmission,
  type SkippedPath,
  type SubmissionSource,
} from "./submission/read-submission.js";
