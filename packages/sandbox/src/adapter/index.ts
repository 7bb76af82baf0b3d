// For writing an adapter.
export { type Dockerfile, type DockerfileInstruction, parseDockerfile } from "../dockerfile.js";
export { defineSandbox, type SandboxBackend } from "../define-sandbox.js";
export {
  KILLED,
  outOfMemory,
  overDiskLimit,
  sandboxClosed,
  sandboxFault,
  type SandboxFaultCode,
  unknownImage,
} from "../faults.js";
export type { BuilderOutcome, ImageDescription } from "../image-builder.js";
export { planRelay, type RelayLink, type RelayPlan, SERVICE_PORT } from "../relay/relay.js";
export { fileEntry, filesOfTar, folderEntry, readTar, type TarEntry, writeTar } from "../tar.js";
export {
  copyBudget,
  DEFAULT_USER,
  insidePath,
  parseListeners,
  resolveEnvironment,
  resolveWorkspace,
} from "../launch.js";
export { resolveLimits, resolveTimeout } from "../limits.js";
export { checkSourceFiles, checkSourcePath } from "../submission/paths.js";
export {
  neverStarted,
  type ProcessExit,
  type SandboxProcess,
  type ServiceParts,
  superviseCommand,
  superviseService,
  type Supervision,
} from "../supervise.js";
export {
  type SandboxCheck,
  sandboxConformance,
  type SandboxConformance,
  type SandboxConformanceOptions,
} from "../conformance/suite.js";
