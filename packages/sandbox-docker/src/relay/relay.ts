import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { InfrastructureError } from "@tallyproof/core";
import type { Listeners } from "@tallyproof/sandbox";
import { parseListeners } from "@tallyproof/sandbox/adapter";
import { helperSpec } from "../container-config.js";
import { startContainer } from "../container.js";
import type { Session } from "../session.js";
import { relayProgram } from "./program.js";
import { openTunnel } from "./tunnel.js";

/** Inside, the listeners are on this port and those after it. */
const FIRST_PORT = 11436;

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
export interface Relay extends Network {
  /** Opens a port on this machine's loopback that leads to `port` inside, and returns its URL. */
  publish(port: number): Promise<string>;
}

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
  const routes = [...parseListeners(reach)].map(([name, target], index) => {
    const port = FIRST_PORT + index;
    // Keeps the rest as it was typed: a URL object would add a slash, and callers append paths.
    const rest = (reach[name] ?? "").replace(/^[^/]*\/\/([^/?#]*@)?[^/?#]*/, "");
    return { name, target, port, url: `http://127.0.0.1:${port}${rest}` };
  });
  const program = relayProgram(routes.map(({ port }) => port));
  const relayId = await session.create(helperSpec(session.relayImage, program));
  const { socket, stdout, stderr, closed } = await startContainer(session.engine, relayId);
  const tunnel = openTunnel(stdout, socket, new Map(routes.map((r) => [r.port, r.target])));
  const complaint = text(stderr);

  async function check(): Promise<void> {
    await session.checkEngine();
    if (!socket.destroyed) return;
    const message = `The relay (${session.relayImage}) has stopped. ${await complaint}`;
    throw new InfrastructureError("RELAY_FAILED", message.trim());
  }
  if (!(await tunnel.ready)) {
    socket.destroy();
    await check();
  }

  return {
    relayId,
    reach: Object.fromEntries(routes.map(({ name, url }) => [name, url])),
    check,
    // The relay exits when its stdin ends, and the engine then removes it.
    close: () => void socket.destroy(),
    async publish(port) {
      const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
        tunnel.forward(client, port);
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      void closed.then(() => server.close());
      return url;
    },
  };
}
