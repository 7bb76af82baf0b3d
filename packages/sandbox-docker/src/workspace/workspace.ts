import type { Workspace, WorkspaceOptions } from "@tallyproof/sandbox";
import {
  insidePath,
  resolveEnvironment,
  resolveLimits,
  resolveTimeout,
  resolveWorkspace,
  sandboxClosed,
  superviseCommand,
} from "@tallyproof/sandbox/adapter";
import type { BuiltImage } from "../build/build.js";
import type { ContainerSpec } from "../container-config.js";
import { removeContainer } from "../leftovers.js";
import { openNetwork } from "../relay.js";
import type { Session } from "../session.js";
import { type Box, startExec, writtenBytes } from "./exec.js";
import { copyIn, copyOut, type FileSystem, handOver, makeFolders } from "./files.js";
import { KEEPER_COMMAND, keeperOf } from "./keeper.js";

/** Creates a writable container of an image. It starts with its first command. */
export async function openWorkspace(
  image: BuiltImage,
  options: WorkspaceOptions,
): Promise<Workspace> {
  const { session } = image;
  const { engine } = session;
  const limits = resolveLimits(options.limits);
  const { user, workdir, folders } = resolveWorkspace(options, image);
  const network = await openNetwork(session, options.reach);
  let id: string | undefined;
  const stopping = new AbortController();
  const signal = AbortSignal.any([stopping.signal, session.closing]);
  async function check(): Promise<void> {
    if (stopping.signal.aborted) throw sandboxClosed();
    await network.check();
  }
  async function stop(): Promise<void> {
    stopping.abort();
    if (id !== undefined) await removeContainer(engine, id);
    network.close();
  }

  try {
    const spec: ContainerSpec = {
      image: image.digest,
      command: KEEPER_COMMAND,
      writable: true,
      user,
      limits,
      // Root keeps its own home, where images put their tools' settings.
      env: {
        ...(user !== 0 && { HOME: "/tmp" }),
        ...resolveEnvironment(options.env, network.reach),
      },
      networkOf: network.relayId,
    };
    id = await session.create(spec);
    const files = { engine, id, user, signal };
    if (user !== 0 && workdir !== "/") await handOverFromTwin(session, spec, files, workdir);
    await makeFolders(files, folders);
    const baseBytes = await writtenBytes(engine, id);
    const box = { session, id, check, limits, baseBytes, keeper: keeperOf(engine, id) };
    return { ...operationsOf(box, files, { workdir, reach: network.reach }), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function handOverFromTwin(
  session: Session,
  spec: ContainerSpec,
  target: FileSystem,
  folder: string,
): Promise<void> {
  // The engine will not read and write one container at the same time.
  const id = await session.create(spec);
  try {
    await handOver({ ...target, id }, target, folder);
  } finally {
    await removeContainer(session.engine, id);
  }
}

function operationsOf(
  box: Box,
  files: FileSystem,
  { workdir, reach }: Pick<Workspace, "workdir" | "reach">,
): Omit<Workspace, "stop"> {
  /** A copy that a stop or an outage cut off says so. */
  async function explain(error: unknown): Promise<never> {
    await box.check();
    throw error;
  }

  return {
    workdir,
    reach,
    path: insidePath,
    copyIn: async (folder, incoming) => copyIn(files, insidePath(folder), incoming).catch(explain),
    async *copyOut(path, { maxBytes } = {}) {
      try {
        yield* copyOut(files, insidePath(path), maxBytes);
      } catch (error) {
        await explain(error);
      }
    },
    async exec(command, { cwd = workdir, stdin = "", signal, ...rest } = {}) {
      const timeoutMs = resolveTimeout(rest.timeoutMs);
      const env = resolveEnvironment(rest.env, reach);
      const child = await startExec(box, { command, cwd: insidePath(cwd), env, stdin });
      const maxOutputBytes = rest.maxOutputBytes ?? box.limits.outputBytes;
      return superviseCommand(child, { timeoutMs, maxOutputBytes, signal });
    },
  };
}
