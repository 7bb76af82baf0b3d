import type {
  CommandResult,
  Environment,
  LaunchOptions,
  RunOptions,
  SandboxLimits,
  Service,
} from "@tallyproof/sandbox";
import {
  DEFAULT_USER,
  KILLED,
  neverStarted,
  outOfMemory,
  type ProcessExit,
  resolveEnvironment,
  resolveLimits,
  resolveTimeout,
  type SandboxProcess,
  SERVICE_PORT,
  superviseCommand,
  superviseService,
} from "@tallyproof/sandbox/adapter";
import type { BuiltImage } from "./build/build.js";
import { type Attachment, killContainer, startContainer, stateOf } from "./container.js";
import { EngineRefusal } from "./engine/engine.js";
import { removeContainer } from "./leftovers.js";
import { tryToStart } from "./outcomes.js";
import { type Network, openNetwork, startRelay } from "./relay.js";
import type { Session } from "./session.js";

/** Starts an image's own command as a server. */
export async function startService(image: BuiltImage, options: LaunchOptions): Promise<Service> {
  const limits = resolveLimits(options.limits);
  const relay = await startRelay(image.session, options.reach);
  try {
    const url = await relay.publish();
    const env = { ...resolveEnvironment(options.env, relay.reach), PORT: String(SERVICE_PORT) };
    const child = await launch(image, { network: relay, limits, env, stdin: "" });
    return superviseService(child, {
      url,
      reach: relay.reach,
      maxOutputBytes: limits.outputBytes,
      isRunning: () => child.isRunning(),
      async release() {
        await child.remove();
        relay.close();
      },
    });
  } catch (error) {
    relay.close();
    throw error;
  }
}

/** Runs an image's own command once. */
export async function runOnce(
  image: BuiltImage,
  { stdin = "", signal, ...options }: RunOptions,
): Promise<CommandResult> {
  const limits = resolveLimits(options.limits);
  const timeoutMs = resolveTimeout(options.timeoutMs);
  const network = await openNetwork(image.session, options.reach);
  let child: MainProcess | undefined;
  try {
    const env = resolveEnvironment(options.env, network.reach);
    child = await launch(image, { network, limits, env, stdin });
    const maxOutputBytes = limits.outputBytes;
    return await superviseCommand(child, { maxOutputBytes, timeoutMs, signal, mustSucceed: true });
  } finally {
    await child?.remove();
    network.close();
  }
}

interface Launch {
  readonly network: Network;
  readonly limits: SandboxLimits;
  readonly env: Environment;
  readonly stdin: string | Uint8Array;
}

/** The main process of a container. */
interface MainProcess extends SandboxProcess {
  isRunning(): Promise<boolean>;
  remove(): Promise<void>;
}

async function launch(image: BuiltImage, how: Launch): Promise<MainProcess> {
  const { session } = image;
  async function start(): Promise<MainProcess> {
    const id = await session.create({
      image: image.digest,
      volumes: image.volumes,
      user: DEFAULT_USER,
      limits: how.limits,
      env: { HOME: "/tmp", ...how.env },
      networkOf: how.network.relayId,
    });
    try {
      return follow(session, id, await startContainer(session.engine, id), how);
    } catch (error) {
      await removeContainer(session.engine, id);
      throw error;
    }
  }

  const started = await tryToStart(session, how.limits, start).catch(async (error: unknown) => {
    await how.network.check();
    throw error;
  });
  if (!(started instanceof EngineRefusal)) return started;
  await how.network.check();
  return {
    ...neverStarted(`The image cannot be started. ${started.message}`),
    isRunning: () => how.network.check().then(() => false),
    remove: () => Promise.resolve(),
  };
}

function follow(
  { engine, closing }: Session,
  id: string,
  { socket, stdout, stderr }: Attachment,
  { network, limits, stdin }: Launch,
): MainProcess {
  socket.end(stdin);
  const abandoned = new AbortController();
  let killed = false;

  async function exit(): Promise<ProcessExit> {
    const signal = AbortSignal.any([closing, abandoned.signal]);
    await engine.call("POST", `/containers/${id}/wait`, { signal, patient: true });
    const { ExitCode: exitCode, OOMKilled } = await stateOf(engine, id);
    await network.check();
    // Engines sometimes miss the kernel's notice, so the signal counts too.
    const starved = exitCode !== 0 && (OOMKilled || (exitCode === KILLED && !killed));
    return { exitCode, fault: starved ? outOfMemory(limits) : undefined };
  }

  return {
    stdout,
    stderr,
    exited: exit().catch(async (error: unknown) => {
      socket.destroy();
      await network.check();
      throw error;
    }),
    kill() {
      killed = true;
      killContainer(engine, id).catch((error: unknown) => {
        abandoned.abort(error);
      });
    },
    async isRunning() {
      const state = await stateOf(engine, id).finally(() => network.check());
      return state.Running && !killed;
    },
    remove: () => removeContainer(engine, id),
  };
}
