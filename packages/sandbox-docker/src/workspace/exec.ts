import { setTimeout as sleep } from "node:timers/promises";
import type { Environment, SandboxLimits } from "@tallyproof/sandbox";
import {
  neverStarted,
  type ProcessExit,
  KILLED,
  outOfMemory,
  overDiskLimit,
  type SandboxProcess,
} from "@tallyproof/sandbox/adapter";
import { environmentList, MIB } from "../container-config.js";
import { type Attachment, attachmentOf } from "../container.js";
import { type Engine, EngineRefusal, isRefusal } from "../engine/engine.js";
import { leaseName } from "../leftovers.js";
import { tryToStart } from "../outcomes.js";
import type { Session } from "../session.js";
import type { Keeper } from "./keeper.js";

/** A workspace's container. */
export interface Box {
  readonly session: Session;
  readonly id: string;
  readonly keeper: Keeper;
  readonly limits: SandboxLimits;
  /** The bytes that had been written before any command ran. */
  readonly baseBytes: number;
  /** Throws if the workspace was stopped or the engine broke, so that no command is blamed. */
  check(): Promise<void>;
}

/** One command for a {@link Box}. */
export interface Execution {
  readonly command: readonly string[];
  readonly cwd: string;
  readonly env: Environment;
  readonly stdin: string | Uint8Array;
}

/** Through a shell, so that a missing folder or program is an exit code and not the engine's error. */
const LAUNCHER = ["sh", "-c", 'cd "$1" || exit 126; shift; exec "$@"', "sh"];
const DISK_CHECK_MS = 1000;

/** The bytes that a container holds on top of its image. */
export async function writtenBytes(engine: Engine, id: string): Promise<number> {
  const path = `/containers/${id}/json`;
  const { SizeRw } = await engine.call<{ SizeRw?: number }>("GET", path, { query: { size: true } });
  return SizeRw ?? 0;
}

/**
 * The containerd image store gives up on a file that vanishes as it counts, and on a path that is too
 * long. What cannot be counted even at a standstill, when another container can, is over any limit.
 */
async function bytesOf({ session, id }: Box): Promise<number> {
  const { engine } = session;
  const unlessRefused = (error: unknown): undefined => {
    if (!isRefusal(error, 409, 500)) throw error;
  };
  const running = await writtenBytes(engine, id).catch(unlessRefused);
  if (running !== undefined) return running;
  await engine.call("POST", `/containers/${id}/pause`).catch(unlessRefused);
  const paused = await writtenBytes(engine, id).catch(unlessRefused);
  await engine.call("POST", `/containers/${id}/unpause`).catch(unlessRefused);
  return paused ?? writtenBytes(engine, leaseName(session.id)).then(() => Infinity);
}

/** Starts a command in a workspace. */
export async function startExec(box: Box, execution: Execution): Promise<SandboxProcess> {
  const { session, id } = box;
  const { engine } = session;
  const json = {
    Cmd: [...LAUNCHER, execution.cwd, ...execution.command],
    Env: environmentList(execution.env),
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
  };
  async function start(): Promise<SandboxProcess> {
    await box.keeper.wake();
    const { Id } = await engine.call<{ Id: string }>("POST", `/containers/${id}/exec`, { json });
    const attachment = attachmentOf(await engine.hijack(`/exec/${Id}/start`, { json: {} }));
    attachment.socket.end(execution.stdin);
    return follow(box, Id, attachment);
  }

  const started = await tryToStart(session, box.limits, start).catch(async (error: unknown) => {
    await box.check();
    throw error;
  });
  if (!(started instanceof EngineRefusal)) return started;
  await box.check();
  return neverStarted("The workspace will not stay up: it has no sh, or a command broke it.");
}

function follow(
  box: Box,
  execId: string,
  { socket, closed, stdout, stderr }: Attachment,
): SandboxProcess {
  const { keeper, limits } = box;
  const { engine } = box.session;
  let halting: Promise<void> | undefined;
  function kill(): void {
    halting ??= keeper.halt();
    // `exit` reports the failure, once this lets it go on.
    halting.catch(() => socket.destroy());
  }

  async function isOverDisk(): Promise<boolean> {
    return (await bytesOf(box)) - box.baseBytes > limits.diskMb * MIB;
  }

  /** Most storage drivers have no quota, so the size is watched instead. */
  async function outgrowsDisk(): Promise<boolean> {
    while (!socket.destroyed) {
      await Promise.race([closed, sleep(DISK_CHECK_MS, undefined, { ref: false })]);
      if (await isOverDisk()) return true;
    }
    return false;
  }

  async function exitCodeOf(): Promise<number> {
    while (!halting) {
      const state = await engine.call<ExecState>("GET", `/exec/${execId}/json`).catch(goneWithBox);
      if (!state.Running) return state.ExitCode ?? KILLED;
      await sleep(20);
    }
    return KILLED;
  }

  async function exit(): Promise<ProcessExit> {
    const overDisk = await outgrowsDisk();
    if (overDisk) kill();
    const exitCode = await exitCodeOf();
    const starved = exitCode === KILLED && !halting;
    await keeper.sweep();
    await halting;
    if (!overDisk) return { exitCode, fault: starved ? outOfMemory(limits) : undefined };
    return { exitCode, fault: overDiskLimit(limits) };
  }

  return { stdout, stderr, kill, exited: exit().finally(() => box.check()) };
}

interface ExecState {
  readonly Running: boolean;
  readonly ExitCode: number | null;
}

/** The engine forgets a command when its container stops. */
function goneWithBox(error: unknown): ExecState {
  if (!isRefusal(error, 404)) throw error;
  return { Running: false, ExitCode: null };
}
