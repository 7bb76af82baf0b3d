import { text } from "node:stream/consumers";
import { InfrastructureError } from "@tallyproof/core";
import type { Listeners } from "@tallyproof/sandbox";
import { planRelay, type RelayLink } from "@tallyproof/sandbox/adapter";
import { helperSpec } from "./container-config.js";
import { startContainer } from "./container.js";
import type { Session } from "./session.js";

/** The whole network of one container. */
export interface Network {
  /** The relay, whose loopback the container shares. Absent if it needs no network. */
  readonly relayId?: string;
  /** The listeners as seen from inside. */
  readonly reach: Listeners;
  /** Throws unless the engine and the relay have been up all along. */
  check(): Promise<void>;
  close(): void;
}

/** A network that can also be entered. */
export interface Relay extends Network, Pick<RelayLink, "publish"> {}

/** Starts a relay only if there is something to reach. */
export async function openNetwork(session: Session, reach: Listeners = {}): Promise<Network> {
  if (Object.keys(reach).length > 0) return startRelay(session, reach);
  return { reach, check: () => session.checkEngine(), close: () => undefined };
}

/**
 * Starts a container with no network but its loopback, for a submission to share. All that gets in
 * or out passes through its stdin and stdout, so no firewall is needed and the engine may be remote.
 */
export async function startRelay(session: Session, reach: Listeners = {}): Promise<Relay> {
  const plan = planRelay(reach);
  const relayId = await session.create(helperSpec(session.relayImage, plan.program));
  const { socket, stdout, stderr } = await startContainer(session.engine, relayId);
  const { ready, publish } = plan.connect(stdout, socket);
  const complaint = text(stderr);

  async function check(): Promise<void> {
    await session.checkEngine();
    if (!socket.destroyed) return;
    const message = `The relay (${session.relayImage}) has stopped. ${await complaint}`;
    throw new InfrastructureError("RELAY_FAILED", message.trim());
  }
  if (!(await ready)) {
    socket.destroy();
    await check();
  }

  return {
    relayId,
    reach: plan.reach,
    publish,
    check,
    // The relay exits when its stdin ends, and the engine then removes it.
    close: () => void socket.destroy(),
  };
}
