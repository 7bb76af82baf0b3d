import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { InfrastructureError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { sandboxClosed } from "@tallyproof/sandbox/adapter";
import { containerConfig, type ContainerSpec, helperSpec } from "./container-config.js";
import { startContainer, stateOf } from "./container.js";
import type { Endpoint } from "./engine/endpoint.js";
import { connectEngine, type Engine, isRefusal } from "./engine/engine.js";
import { pullIfMissing } from "./engine/images.js";
import { leaseName, removeLabelled, removeLeftovers, SESSION_LABEL } from "./leftovers.js";

/** One sandbox's use of an engine. All that it makes carries its label. */
export interface Session {
  readonly id: string;
  readonly engine: Engine;
  readonly engineId: string;
  /** The image of our own helper containers. */
  readonly relayImage: string;
  /** Aborts when the session starts to close. */
  readonly closing: AbortSignal;
  /** Creates a container, and returns its id. */
  create(spec: ContainerSpec): Promise<string>;
  /** False once the connection that holds the lease has ended. */
  isConnected(): boolean;
  /** Throws unless the engine has been up all along. Call it before blaming a submission. */
  checkEngine(): Promise<void>;
  close(): Promise<void>;
}

interface EngineInfo {
  readonly ID: string;
  readonly NCPU: number;
  readonly MemoryLimit: boolean;
  readonly PidsLimit: boolean;
  readonly CpuCfsQuota: boolean;
  readonly SystemTime: string;
}

/** Runs until our connection to its stdin ends, which it does however this process dies. */
const LEASE_PROGRAM = "process.stdin.resume()";

/** Connects, clears what dead sessions left, and takes out a lease that marks this one as live. */
export async function openSession(
  endpoint: Endpoint,
  relayImage: string,
  closing: AbortSignal,
): Promise<Session> {
  setMaxListeners(0, closing);
  const engine = await connectEngine(endpoint);
  const info = await engine.call<EngineInfo>("GET", "/info");
  checkLimitsWork(info, endpoint);
  await removeLeftovers(engine, info.SystemTime);
  await pullRelayImage(engine, relayImage, closing);

  const id = randomBytes(8).toString("hex");
  const creating = new Set<Promise<unknown>>();
  async function create(spec: ContainerSpec, name = ""): Promise<string> {
    if (closing.aborted) throw sandboxClosed();
    const json = { ...containerConfig(spec, info.NCPU), Labels: { [SESSION_LABEL]: id } };
    const created = engine.call<{ Id: string }>("POST", "/containers/create", {
      query: { name },
      json,
    });
    creating.add(created);
    return (await created.finally(() => creating.delete(created))).Id;
  }

  const leaseId = await create(helperSpec(relayImage, LEASE_PROGRAM), leaseName(id));
  const lease = await startContainer(engine, leaseId);
  lease.socket.unref();

  async function clearUp(): Promise<void> {
    await Promise.allSettled(creating);
    // With the engine gone, the next session clears up.
    await removeLabelled(engine, `${SESSION_LABEL}=${id}`).catch(() => undefined);
    lease.socket.destroy();
  }
  let cleared: Promise<void> | undefined;
  const close = (): Promise<void> => (cleared ??= clearUp());

  return {
    id,
    engine,
    engineId: info.ID,
    relayImage,
    closing,
    create,
    isConnected: () => !lease.socket.destroyed,
    async checkEngine() {
      const state = await stateOf(engine, leaseId).catch((error: unknown) => {
        if (!isRefusal(error, 404)) throw error;
      });
      if (closing.aborted) {
        // An error that nobody catches would end the process in the middle of clearing up.
        await close();
        throw sandboxClosed();
      }
      if (state?.Running && !lease.socket.destroyed) return;
      const message = `The container ${leaseName(id)} has stopped: the engine was restarted, or the image ${relayImage} has no node. Run again.`;
      throw new InfrastructureError("ENGINE_INTERRUPTED", message);
    },
    close,
  };
}

/** An engine without the cgroup controllers accepts limits and ignores them. */
function checkLimitsWork(info: EngineInfo, { address }: Endpoint): void {
  if (info.MemoryLimit && info.PidsLimit && info.CpuCfsQuota) return;
  const message = `The Docker engine at ${address} cannot limit memory, CPU and processes. Enable those cgroup controllers; "docker info" shows which is missing.`;
  throw new InfrastructureError("ENGINE_CANNOT_LIMIT", message);
}

async function pullRelayImage(engine: Engine, image: string, signal: AbortSignal): Promise<void> {
  try {
    await pullIfMissing(engine, { name: image }, signal);
  } catch (cause) {
    const message = `Could not pull the relay image ${image} (${messageOf(cause)}). Pull it yourself, or set TALLYPROOF_RELAY_IMAGE to any image with node 18 or later.`;
    throw new InfrastructureError("RELAY_IMAGE_MISSING", message, { cause });
  }
}
