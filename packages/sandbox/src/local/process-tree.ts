import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:os";
import { InfrastructureError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import type { Environment } from "../sandbox.js";
import type { ProcessExit, SandboxProcess } from "../supervise.js";

/**
 * Waits for its stdin to close, which happens however this process ends, and kills the tree: its
 * process group, and on Linux whatever left the group but still carries the tree's random mark.
 */
const WATCHDOG = `
read -r group; read -r _
[ -n "$group" ] && kill -s KILL -- "-$group"
for pass in 1 2 3 4 5; do
  marked=$(grep -lsF "$1" /proc/[0-9]*/environ)
  [ -z "$marked" ] && break
  for file in $marked; do pid=\${file#/proc/}; kill -s KILL "\${pid%/environ}"; done
done`;

/** How long output may trickle in from a process that escaped the watchdog. */
const DRAIN_MS = 2000;

/** What {@link spawnTree} takes. */
export interface TreeOptions {
  readonly cwd: string;
  readonly env: Environment;
  readonly stdin?: string | Uint8Array;
}

/** A process that takes all that it started with it. */
export interface ProcessTree extends SandboxProcess {
  isRunning(): boolean;
}

/** Starts a command whose descendants end when it does, when it is killed, and when we end. */
export function spawnTree(command: readonly string[], options: TreeOptions): ProcessTree {
  const mark = randomUUID();
  // Through a shell, so that a missing folder or program is an exit code, as in a container.
  const launcher = 'cd "$1" || exit 126; shift; exec "$@"';
  const child = spawn("/bin/sh", ["-c", launcher, "sh", options.cwd, ...command], {
    detached: true,
    env: { ...options.env, TALLYPROOF_PROCESS_TREE: mark },
  });
  // Second, or it would wait for ever if the command could not be started.
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "watchdog", mark], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Neither has to read what it is sent.
  for (const { stdin } of [watchdog, child]) stdin.on("error", () => undefined);
  watchdog.stdin.write(`${child.pid ?? ""}\n`);
  child.stdin.end(options.stdin ?? "");

  const kill = (): void => void watchdog.stdin.end();
  async function exit(): Promise<ProcessExit> {
    const [exitCode] = await Promise.all([exitCodeOf(child).finally(kill), exitCodeOf(watchdog)]);
    setTimeout(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    }, DRAIN_MS).unref();
    return { exitCode };
  }

  return {
    stdout: child.stdout,
    stderr: child.stderr,
    exited: exit(),
    kill,
    isRunning: () => !watchdog.stdin.writableEnded,
  };
}

async function exitCodeOf(child: ChildProcess): Promise<number> {
  try {
    await once(child, "exit");
  } catch (cause) {
    const message = `The local sandbox could not start /bin/sh (${messageOf(cause)}). It needs Linux, macOS or WSL.`;
    throw new InfrastructureError("SPAWN_FAILED", message, { cause });
  }
  return child.signalCode ? 128 + constants.signals[child.signalCode] : (child.exitCode ?? 0);
}
