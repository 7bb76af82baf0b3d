import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { InputError } from "@tallyproof/core";
import { checkNumber, messageOf } from "@tallyproof/core/internal";
import type { Hono } from "hono";
import { type LogEntry, type Monitor, openMonitor } from "./monitor.js";

const GRACE_MS = 5000;

/** What the keeper's service and the validator's have in common. */
export interface ServiceOptions {
  /** Default `127.0.0.1`, which only this machine reaches. */
  readonly host?: string;
  /** 0 takes a free one. Default 8470 for a keeper, and 8471 for a validator. */
  readonly port?: number;
  /** The pause between two looks at the ledger or the chain. Default 6. */
  readonly pollSeconds?: number;
  /** Default: one line of JSON on stderr. */
  readonly log?: (entry: LogEntry) => void;
  /** Stops the service, as `stop` does. */
  readonly signal?: AbortSignal;
}

/** A service that is listening. Its ledger and shelf are its only memory, so a kill loses nothing. */
export interface RunningService {
  readonly url: string;
  /** Resolves once it has stopped, and rejects if it had to stop by itself. */
  readonly done: Promise<void>;
  /** Ends its work, lets requests under way finish, and waits for that. */
  stop(): Promise<void>;
}

/** What a service's parts work with. */
export interface Life {
  readonly monitor: Monitor;
  readonly signal: AbortSignal;
  readonly pollMs: number;
  /** Stops the service. With an error, `done` rejects with it. */
  end(error?: unknown): void;
  /** Listens, and only then starts the loops. `drain` awaits work that outlives its request. */
  run(
    app: Hono,
    loops: () => readonly Promise<void>[],
    drain?: () => Promise<void>,
  ): Promise<RunningService>;
}

export function beginLife(options: ServiceOptions, defaultPort: number): Life {
  const { host = "127.0.0.1", port = defaultPort, pollSeconds = 6 } = options;
  checkNumber("port", port, { min: 0, max: 65_535, integer: true });
  const pollMs = 1000 * checkNumber("pollSeconds", pollSeconds, { min: 0.001, max: 3600 });
  const stopping = new AbortController();
  const signal = AbortSignal.any([stopping.signal, ...(options.signal ? [options.signal] : [])]);
  const monitor = openMonitor(signal, options.log);
  const errors: unknown[] = [];
  function end(error?: unknown): void {
    if (error !== undefined) errors.push(error);
    stopping.abort();
  }

  async function run(
    app: Hono,
    loops: () => readonly Promise<void>[],
    drain?: () => Promise<void>,
  ): Promise<RunningService> {
    // Loaded late, since importing it sets up Node's fetch.
    const { getRequestListener } = await import("@hono/node-server");
    // By default the adapter replaces the global Request and Response.
    const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
    const server = createServer((request, response) => void listener(request, response));
    await once(server.listen(port, host), "listening").catch((cause: unknown) => {
      const problem = `Could not listen on port ${port} of ${host}: ${messageOf(cause)}`;
      throw new InputError("CANNOT_LISTEN", `${problem}. Choose another.`, { cause });
    });
    const url = `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
    monitor.log("info", "listening", `Listening on ${url}.`, { url });

    async function untilStopped(): Promise<void> {
      await Promise.all(loops());
      const timer = setTimeout(server.closeAllConnections.bind(server), GRACE_MS);
      await once(server.close(), "close");
      clearTimeout(timer);
      await drain?.();
      monitor.log("info", "stopped", "Stopped.");
      if (errors.length > 0) throw errors[0];
    }
    const done = untilStopped();
    return {
      url,
      done,
      stop() {
        end();
        return done;
      },
    };
  }

  return { monitor, signal, pollMs, end, run };
}
