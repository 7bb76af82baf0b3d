import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type { Fault } from "@tallyproof/core";
import { sandboxFault } from "./faults.js";
import type { CommandResult, Listeners, Service } from "./sandbox.js";

/** A process that an adapter has started. */
export interface SandboxProcess {
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Settles once it and all that it started have ended. Rejects if the sandbox broke. */
  readonly exited: Promise<ProcessExit>;
  /** Makes `exited` settle soon. */
  kill(): void;
}

/** How a {@link SandboxProcess} ended. */
export interface ProcessExit {
  readonly exitCode: number;
  /** A limit that only the adapter can see it break, such as memory. */
  readonly fault?: Fault;
}

/** Stands for a process that could not be started, through the submission's own doing. */
export function neverStarted(reason: string): SandboxProcess {
  return {
    stdout: Readable.from([]),
    stderr: Readable.from([]),
    exited: Promise.resolve({ exitCode: 127, fault: sandboxFault("crash", reason) }),
    kill: () => undefined,
  };
}

/** What {@link superviseCommand} holds a process to. */
export interface Supervision {
  readonly maxOutputBytes: number;
  /** Default: no deadline. */
  readonly timeoutMs?: number;
  /** Whether an exit code other than 0 is a `crash`. Default false. */
  readonly mustSucceed?: boolean;
  readonly signal?: AbortSignal;
}

const LOG_TAIL_BYTES = 65_536;

/** Waits for a process and gathers its output, killing it past its deadline or output limit. */
export async function superviseCommand(
  child: SandboxProcess,
  supervision: Supervision,
): Promise<CommandResult> {
  const startedAt = performance.now();
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  const exit = await watch(child, supervision, (chunk, stream) => output[stream].push(chunk));
  const crashed = supervision.mustSucceed === true && exit.exitCode !== 0;
  const fault = exit.fault ?? (crashed ? crash(exit) : undefined);
  return {
    exitCode: exit.exitCode,
    stdout: Buffer.concat(output.stdout),
    stderr: Buffer.concat(output.stderr),
    durationMs: Math.round(performance.now() - startedAt),
    ...(fault && { fault }),
  };
}

/** The parts of a {@link Service} that only its adapter knows. */
export interface ServiceParts {
  readonly url: string;
  readonly reach: Listeners;
  readonly maxOutputBytes: number;
  /** Whether it runs at this very moment. Throws if the sandbox broke. */
  isRunning(): Promise<boolean>;
  /** Frees what it held, once it has ended. */
  release(): Promise<void>;
}

/** Makes a {@link Service} of a process, killing it past its output limit. */
export function superviseService(child: SandboxProcess, parts: ServiceParts): Service {
  let tail = Buffer.alloc(0);
  let stopping: Promise<void> | undefined;
  const ended = watch(child, parts, (chunk) => {
    tail = Buffer.concat([tail, chunk]).subarray(-LOG_TAIL_BYTES);
  });
  // A broken sandbox is reported by `fault`, to whoever asks.
  const settled = ended.catch(() => undefined);

  async function stop(): Promise<void> {
    child.kill();
    await settled;
    await parts.release();
  }

  return {
    url: parts.url,
    reach: parts.reach,
    logs: () => tail.toString(),
    stop: () => (stopping ??= stop()),
    async fault() {
      if (stopping || (await parts.isRunning())) return undefined;
      const exit = await ended;
      return exit.fault ?? crash(exit);
    },
  };
}

function crash({ exitCode }: ProcessExit): Fault {
  return sandboxFault("crash", `The submission exited with code ${exitCode}.`);
}

async function watch(
  child: SandboxProcess,
  { maxOutputBytes, timeoutMs, signal }: Supervision,
  keep: (chunk: Buffer, stream: "stdout" | "stderr") => void,
): Promise<ProcessExit> {
  let broken: Fault | undefined;
  const kill = (): void => {
    child.kill();
  };
  function cutShort(fault: Fault): void {
    if (broken) return;
    broken = fault;
    kill();
  }

  let room = maxOutputBytes;
  const drained = (["stdout", "stderr"] as const).map((stream) => {
    child[stream].on("data", (chunk: Buffer) => {
      if (room > 0) keep(chunk.subarray(0, room), stream);
      room -= chunk.length;
      if (room >= 0) return;
      cutShort(sandboxFault("output-limit", `It printed more than ${maxOutputBytes} bytes.`));
    });
    // A stream that is cut off loses output, not the outcome.
    return finished(child[stream]).catch(() => undefined);
  });

  const timer =
    timeoutMs === undefined
      ? undefined
      : setTimeout(() => {
          cutShort(sandboxFault("timeout", `It was still running after ${timeoutMs / 1000} s.`));
        }, timeoutMs);
  signal?.addEventListener("abort", kill);
  if (signal?.aborted) kill();
  try {
    const exit = await child.exited;
    clearTimeout(timer);
    await Promise.all(drained);
    signal?.throwIfAborted();
    return { exitCode: exit.exitCode, fault: broken ?? exit.fault };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", kill);
  }
}
