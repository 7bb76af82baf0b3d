import { Readable } from "node:stream";
import type { Fault } from "@tallyproof/core";
import { sandboxFault, type SandboxLimits, type SandboxProcess } from "@tallyproof/runner";
import { type EngineRefusal, isRefusal } from "./engine/engine.js";

/** The main process of a container. */
export interface MainProcess extends SandboxProcess {
  isRunning(): Promise<boolean>;
  remove(): Promise<void>;
}

/** How a shell reports SIGKILL, which is what the kernel sends at the memory limit. */
export const KILLED = 137;
/** Why the engine will not start an image that is itself at fault. */
const UNSTARTABLE =
  /no command specified|chdir to cwd|not a directory|unable to (find|setup) (user|group)|invalid mount config|duplicate mount point|cannot be mounted|argument list too long/i;

/** The fault of a process that the kernel killed. */
export function outOfMemory({ memoryMb }: SandboxLimits): Fault {
  return sandboxFault("out-of-memory", `It was killed, at a memory limit of ${memoryMb} MiB.`);
}

/** Whether the engine refused to start a container because of what is in it. */
export function isUnstartable(error: unknown): error is EngineRefusal {
  return isRefusal(error, 400, 500) && UNSTARTABLE.test(error.message);
}

/** Stands for a process that could not be started, through the submission's doing. */
export function neverStarted(reason: string): MainProcess {
  return {
    stdout: Readable.from([]),
    stderr: Readable.from([]),
    exited: Promise.resolve({ exitCode: 127, fault: sandboxFault("crash", reason) }),
    kill: () => undefined,
    isRunning: () => Promise.resolve(false),
    remove: () => Promise.resolve(),
  };
}
