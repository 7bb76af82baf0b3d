import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { InfrastructureError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";

/** Where a server listens. */
export interface ListenOptions {
  /** Default `127.0.0.1`. */
  readonly host?: string;
  /** Default: any free port. */
  readonly port?: number;
}

export interface Listener {
  readonly port: number;
  /** The origin under which this machine reaches it. */
  readonly url: string;
  /** Stops listening and drops open connections. */
  close(): Promise<void>;
}

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

// The clients are strangers, who must not be able to use up this process's file descriptors.
const MAX_CONNECTIONS = 256;

/**
 * Starts an HTTP server. A request whose handler throws loses its connection, and nothing more.
 *
 * @throws {@link InfrastructureError} `CANNOT_LISTEN`
 */
export async function listen(name: string, at: ListenOptions, handle: Handler): Promise<Listener> {
  const { host = "127.0.0.1", port: wanted = 0 } = at;
  const server = createServer((request, response) => {
    handle(request, response).catch(() => response.destroy());
  });
  server.maxConnections = MAX_CONNECTIONS;
  // Only the client closes an idle connection. Through a slow relay, our closing could cross its
  // next request, which would fail by no fault of its own.
  server.keepAliveTimeout = 0;
  try {
    await once(server.listen(wanted, host), "listening");
  } catch (cause) {
    const message = `The ${name} cannot listen (${messageOf(cause)}). Pass another address or port.`;
    throw new InfrastructureError("CANNOT_LISTEN", message, { cause });
  }

  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://${hostInUrl(host)}:${port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => {
          resolve();
        });
        server.closeAllConnections();
      }),
  };
}

function hostInUrl(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "127.0.0.1";
  return host.includes(":") ? `[${host}]` : host;
}

/** Answers with a JSON body. */
export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  if (status === 429) response.setHeader("retry-after", "1");
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}
