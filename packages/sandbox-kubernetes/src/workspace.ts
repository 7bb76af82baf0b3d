import { posix } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { decodeText, InfrastructureError, InputError, type SourceFile } from "@tallyproof/core";
import type { CommandResult, PushedImage, Workspace, WorkspaceOptions } from "@tallyproof/sandbox";
import {
  copyBudget,
  fileEntry,
  filesOfTar,
  insidePath,
  readTar,
  resolveEnvironment,
  resolveLimits,
  resolveTimeout,
  resolveWorkspace,
  superviseCommand,
  writeTar,
} from "@tallyproof/sandbox/adapter";
import { startCommand } from "./command.js";
import type { OpenPod, Pod } from "./pod.js";
import { isWithin, SCRATCH } from "./pod-spec.js";
import { LAUNCHER, MEASURE, quote } from "./script.js";

const CHORE_TIMEOUT_MS = 600_000;
const DEFAULT_COPY_BYTES = 67_108_864;
/** Room for the headers of as many files as one copy may hold. */
const TAR_OVERHEAD_BYTES = 134_217_728;

/** Starts a pod whose work tree and folders are copies that the user owns. */
export async function openWorkspace(
  openPod: OpenPod,
  image: PushedImage,
  options: WorkspaceOptions,
): Promise<Workspace> {
  const limits = resolveLimits(options.limits);
  const { user, workdir, folders } = resolveWorkspace(options, image);
  const pod = await openPod({ image, user, limits, folders: folders.toSorted() }, options);
  let maxScratchKb: number;
  let shared: Record<string, string>;
  try {
    // Root keeps its own home, where images put their tools' settings.
    shared = { ...(user !== 0 && { HOME: "/tmp" }), ...resolveEnvironment(options.env, pod.reach) };
    const measured = await chore(pod, "Opening a workspace", MEASURE);
    maxScratchKb = Number(decodeText(measured.stdout)) + limits.diskMb * 1024;
  } catch (error) {
    await pod.remove();
    throw error;
  }

  // A pod's folders are fixed when it is made, so others that are copied to live in its scratch.
  const moved: string[] = [];
  function path(given: string): string {
    const inside = insidePath(given);
    const isMoved = moved.some((folder) => isWithin(inside, folder));
    return isMoved && !folders.some((own) => isWithin(inside, own))
      ? `${SCRATCH}/root${inside}`
      : inside;
  }

  return {
    workdir,
    reach: pod.reach,
    path,
    stop: () => pod.remove(),
    async copyIn(folder, files) {
      if (user !== 0) moved.push(insidePath(folder));
      await copyIn(pod, path(folder), files);
    },
    copyOut: (from, { maxBytes } = {}) => copyOut(pod, path(from), maxBytes),
    async exec(command, { cwd = workdir, stdin, signal, ...rest } = {}) {
      const timeoutMs = resolveTimeout(rest.timeoutMs);
      const env = { ...shared, ...resolveEnvironment(rest.env, pod.reach) };
      const child = await startCommand(pod, { command, cwd: path(cwd), env, stdin, maxScratchKb });
      const maxOutputBytes = rest.maxOutputBytes ?? limits.outputBytes;
      const result = await superviseCommand(child, { timeoutMs, maxOutputBytes, signal });
      // We only hung up on a command that was cut short. Any next one starts by killing it.
      if (result.fault) await chore(pod, "Ending a command", "");
      return result;
    },
  };
}

/** Runs a script of our own, in which `$0` is BusyBox. A fault is the doing of an earlier command. */
async function chore(
  pod: Pod,
  what: string,
  script: string,
  {
    input = Buffer.alloc(0),
    maxOutputBytes = 1_048_576,
  }: { input?: Buffer; maxOutputBytes?: number } = {},
): Promise<CommandResult> {
  // On stdin, since it may be longer than an argument can be.
  const stdin = Buffer.concat([Buffer.from(`${script}\n`), input]);
  const child = await startCommand(pod, { command: LAUNCHER, stdin });
  const result = await superviseCommand(child, { timeoutMs: CHORE_TIMEOUT_MS, maxOutputBytes });
  if (result.fault ? result.fault.code !== "timeout" : result.exitCode === 0) return result;
  const reason = result.fault?.message ?? decodeText(result.stderr, { lossy: true }).slice(0, 300);
  throw new InfrastructureError("WORKSPACE_FAILED", `${what} failed. ${reason}`.trim());
}

async function copyIn(
  pod: Pod,
  folder: string,
  incoming: Iterable<SourceFile> | AsyncIterable<SourceFile>,
): Promise<void> {
  const files: SourceFile[] = [];
  for await (const file of incoming) files.push(file);
  const input = await buffer(writeTar(files.map((file) => fileEntry(file, pod.user))));
  const parents = new Set(
    files.flatMap(({ path }) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))),
  );
  // Whatever a command has planted on the way goes, so that no link is followed.
  const script = [
    "set -e",
    'make() { if [ -d "$1" ] && [ ! -L "$1" ]; then [ -w "$1" ] || $0 chmod u+rwx "$1"; else $0 rm -f "$1"; $0 mkdir -p "$1"; fi; }',
    'clear() { if [ -L "$1" ]; then $0 rm "$1"; elif [ -d "$1" ]; then $0 chmod -R u+rwx "$1"; $0 rm -r "$1"; fi; }',
    `make ${quote(folder)}`,
    `cd ${quote(folder)}`,
    ...[...parents].map((parent) => `make ${quote(`./${parent}`)}`),
    ...files.map(({ path }) => `clear ${quote(`./${path}`)}`),
    ...(files.length > 0 ? ["$0 tar -x -o -m"] : []),
  ].join("; ");
  const { fault } = await chore(pod, `Copying to ${folder}`, script, { input });
  // After any other fault no command will run, so none can be blamed for a missing file.
  if (fault?.code !== "out-of-memory") return;
  throw new InfrastructureError(
    "WORKSPACE_FAILED",
    `Copying to ${folder} failed. ${fault.message}`,
  );
}

async function* copyOut(
  pod: Pod,
  path: string,
  maxBytes = DEFAULT_COPY_BYTES,
): AsyncGenerator<SourceFile> {
  const spend = copyBudget(path, maxBytes);
  const name = quote(path === "/" ? "." : posix.basename(path));
  // What is missing or cannot be read is skipped, as a command can bring both about.
  const script = `cd ${quote(posix.dirname(path))} 2>/dev/null && $0 tar -c -- ${name} 2>/dev/null; true`;
  const maxOutputBytes = maxBytes + TAR_OVERHEAD_BYTES;
  const { stdout, fault } = await chore(pod, `Copying from ${path}`, script, { maxOutputBytes });
  if (fault?.code === "output-limit") {
    throw new InputError("TOO_LARGE", `${path} holds more than the limit of ${maxBytes} bytes.`);
  }
  if (!fault) yield* filesOfTar(readTar(Readable.from([stdout])), spend);
}
