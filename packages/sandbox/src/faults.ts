import { type Fault, InfrastructureError, InputError } from "@tallyproof/core";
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

/** Thrown by work that `close` cuts short, so that a shutdown never reads as a crash. */
export function sandboxClosed(): InfrastructureError {
  return new InfrastructureError("SANDBOX_CLOSED", "The sandbox was closed while it was in use.");
}

/** Thrown for an image that was removed, or that another sandbox built. */
export function unknownImage({ digest }: SandboxImage): InputError {
  return new InputError("UNKNOWN_IMAGE", `This sandbox has no image ${digest}. Build it again.`);
}
