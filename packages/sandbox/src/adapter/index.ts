// For writing an adapter.
export { type Dockerfile, type DockerfileInstruction, parseDockerfile } from "../dockerfile.js";
export { sandboxClosed, sandboxFault, type SandboxFaultCode, unknownImage } from "../faults.js";
export {
  copyBudget,
  DEFAULT_USER,
  insidePath,
  parseListeners,
  resolveEnvironment,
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
