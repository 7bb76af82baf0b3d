import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { Readable, Writable } from "node:stream";
import { parseListeners } from "../launch.js";
import type { Listeners } from "../sandbox.js";
import { relayProgram } from "./program.js";
import { openTunnel, type Tunnel } from "./tunnel.js";

/** What a service finds in `$PORT`. */
export const SERVICE_PORT = 8080;

/** Inside, the listeners are on this port and those after it. */
const FIRST_PORT = 11436;

/**
 * A submission's whole network: a program on the loopback that the two share. All that gets in or
 * out passes through that program's stdin and stdout.
 */
export interface RelayPlan {
  /** The source to run with `node -e`. */
  readonly program: string;
  /** The listeners as seen from inside. */
  readonly reach: Listeners;
  /** Carries connections until the program's stdout closes. */
  connect(stdout: Readable, stdin: Writable): RelayLink;
}

/** This machine's end of a running relay. */
export interface RelayLink extends Omit<Tunnel, "forward"> {
  /** Opens a port on this machine's loopback that leads to the service, and returns its URL. */
  readonly publish: () => Promise<string>;
}

/** Plans a relay that leads to the listeners in `reach` and nowhere else. */
export function planRelay(reach: Listeners = {}): RelayPlan {
  const routes = [...parseListeners(reach)].map(([name, target], index) => {
    const port = FIRST_PORT + index;
    // Keeps the rest as it was typed: a URL object would add a slash, and callers append paths.
    const rest = (reach[name] ?? "").replace(/^[^/]*\/\/([^/?#]*@)?[^/?#]*/, "");
    return { name, target, port, url: `http://127.0.0.1:${port}${rest}` };
  });
  return {
    program: relayProgram(routes.map(({ port }) => port)),
    reach: Object.fromEntries(routes.map(({ name, url }) => [name, url])),
    connect(stdout, stdin) {
      const tunnel = openTunnel(stdout, stdin, new Map(routes.map((r) => [r.port, r.target])));
      const closed = new Promise((resolve) => stdout.once("close", resolve));
      async function publish(): Promise<string> {
        const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
          tunnel.forward(client, SERVICE_PORT);
        });
        await once(server.listen(0, "127.0.0.1"), "listening");
        const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
        void closed.then(() => server.close());
        return url;
      }
      return { ready: tunnel.ready, ping: tunnel.ping, publish };
    },
  };
}
