import { type Fault, InfrastructureError, InputError } from "@tallyproof/core";
import type { SandboxLimits } from "./limits.js";
import type { SandboxImage } from "./sandbox.js";

/** The ways in which code in a sandbox can fail by its own doing. */
export type SandboxFaultCode =
  | "build-failed"
  | "build-timeout"
  | "crash"
  | "timeout"
  | "out-of-memory"
  | "output-limit"
  | "disk-limit";

/** A fault that the submission owns. */
export function sandboxFault(code: SandboxFaultCode, message: string): Fault {
  return { owner: "submission", code, message };
}

/** How a shell reports SIGKILL, which is what the kernel sends at the memory limit. */
export const KILLED = 137;

/** The fault of a process that the kernel killed. */
export function outOfMemory({ memoryMb }: SandboxLimits): Fault {
  return sandboxFault("out-of-memory", `It was killed, at a memory limit of ${memoryMb} MiB.`);
}

/** The fault of a workspace that grew too far. */
export function overDiskLimit({ diskMb }: SandboxLimits): Fault {
  return sandboxFault("disk-limit", `It wrote more than ${diskMb} MiB.`);
}

/** Thrown by work that `close` cuts short, so that a shutdown never reads as a crash. */
export function sandboxClosed(): InfrastructureError {
  return new InfrastructureError("SANDBOX_CLOSED", "The sandbox was closed while it was in use.");
}

/** Thrown for an image that was removed, or that another sandbox built. */
export function unknownImage({ digest }: SandboxImage): InputError {
  return new InputError("UNKNOWN_IMAGE", `This sandbox has no image ${digest}. Build it again.`);
}
