import http, { type ClientRequest, type IncomingMessage } from "node:http";
import https from "node:https";
import type { Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import { text } from "node:stream/consumers";
import { InfrastructureError } from "@tallyproof/core";
import { isRecord, messageOf } from "@tallyproof/core/internal";
import type { Endpoint } from "./endpoint.js";

/** The engine answered, and said no. */
export class EngineRefusal extends InfrastructureError {
  readonly status: number;
  readonly reason: string;

  constructor(status: number, reason: string) {
    super("ENGINE_REFUSED", `The Docker engine refused a request: ${reason}`);
    this.status = status;
    this.reason = reason;
  }
}

/** Whether `thrown` is a refusal with one of these HTTP statuses. */
export function isRefusal(thrown: unknown, ...statuses: number[]): thrown is EngineRefusal {
  return thrown instanceof EngineRefusal && statuses.includes(thrown.status);
}

/** The parts of a request. */
export interface RequestOptions {
  /** Objects are sent as JSON. */
  readonly query?: Readonly<Record<string, string | number | boolean | object>>;
  readonly headers?: Readonly<Record<string, string | string[]>>;
  readonly json?: unknown;
  readonly tar?: AsyncIterable<Uint8Array>;
  readonly signal?: AbortSignal;
  /** Wait for as long as it takes. Otherwise two minutes of silence end the request. */
  readonly patient?: boolean;
}

type Method = "GET" | "POST" | "PUT" | "DELETE";

/** A client for the few calls of the Docker Engine API that the sandbox makes. */
export interface Engine {
  /** The version of the API that was agreed: 44 for 1.44. */
  readonly apiMinor: number;
  /** Returns the reply's JSON, if it has any. The engine is trusted to keep to its API. */
  call<Reply = undefined>(method: Method, path: string, options?: RequestOptions): Promise<Reply>;
  /** Yields the reply's body as it comes. */
  stream(method: Method, path: string, options?: RequestOptions): AsyncGenerator<Buffer>;
  /** Takes over the connection, for a process's stdin and output or for HTTP/2. */
  hijack(path: string, options?: RequestOptions): Promise<Socket>;
}

/** Docker 20.10 speaks up to 1.41, and Docker 29 nothing before 1.44. */
const API_MINOR = { oldest: 41, newest: 44 };
const SILENCE_MS = 120_000;

/** Finds the engine and agrees on a version of the API. */
export async function connectEngine(endpoint: Endpoint): Promise<Engine> {
  const { ApiVersion } = await clientOf(endpoint, "").call<{ ApiVersion: string }>(
    "GET",
    "/version",
  );
  const minor = Number(ApiVersion.split(".")[1]);
  if (!(minor >= API_MINOR.oldest)) {
    const message = `The Docker engine at ${endpoint.address} speaks API ${ApiVersion}. Upgrade it to Docker 20.10 or later.`;
    throw new InfrastructureError("ENGINE_TOO_OLD", message);
  }
  const apiMinor = Math.min(minor, API_MINOR.newest);
  return { ...clientOf(endpoint, `/v1.${apiMinor}`), apiMinor };
}

function clientOf(endpoint: Endpoint, prefix: string): Omit<Engine, "apiMinor"> {
  function open(method: Method, path: string, options: RequestOptions): ClientRequest {
    const query = Object.entries(options.query ?? {}).map(([name, value]): [string, string] => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]);
    const request = (endpoint.secure ? https : http).request({
      ...endpoint.connection,
      method,
      path: `${prefix}${path}?${new URLSearchParams(query).toString()}`,
      headers: {
        "Content-Type": options.tar ? "application/x-tar" : "application/json",
        ...options.headers,
      },
      // A connection each: an engine that is shutting down still answers on old ones.
      agent: false,
      signal: options.signal,
    });
    if (!options.patient) {
      request.setTimeout(SILENCE_MS, () => request.destroy(new Error("it stopped answering")));
    }
    return request;
  }

  /** Sends the body, and waits for the head of a reply that says yes. */
  async function send(request: ClientRequest, options: RequestOptions): Promise<IncomingMessage> {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const fail = (cause: unknown): void => {
        reject(unavailable(endpoint, cause));
      };
      request.on("error", fail).on("response", resolve);
      request.on("upgrade", (head, socket, early) => {
        socket.unshift(early);
        resolve(head);
      });
      if (options.tar) pipeline(options.tar, request).catch(fail);
      else request.end(options.json === undefined ? undefined : JSON.stringify(options.json));
    });
    const { statusCode = 0 } = response;
    if (statusCode < 400) return response;
    throw new EngineRefusal(statusCode, reasonOf(await text(bodyOf(response))));
  }

  async function* bodyOf(response: IncomingMessage): AsyncGenerator<Buffer> {
    try {
      yield* response as AsyncIterable<Buffer>;
    } catch (cause) {
      throw unavailable(endpoint, cause);
    }
  }

  async function* stream(
    method: Method,
    path: string,
    options: RequestOptions = {},
  ): AsyncGenerator<Buffer> {
    yield* bodyOf(await send(open(method, path, options), options));
  }

  return {
    stream,
    async call<Reply>(method: Method, path: string, options?: RequestOptions) {
      const body = await text(stream(method, path, options));
      try {
        return (body === "" ? undefined : JSON.parse(body)) as Reply;
      } catch {
        throw unavailable(endpoint, "its reply is not JSON");
      }
    },
    async hijack(path, options = {}) {
      const headers = { Connection: "Upgrade", Upgrade: "tcp", ...options.headers };
      const { socket } = await send(open("POST", path, { ...options, headers }), options);
      // However the connection ends, callers see it close, and then ask the engine why.
      socket.on("error", () => undefined);
      return socket.setTimeout(0).setNoDelay().setKeepAlive(true, 30_000);
    },
  };
}

function reasonOf(body: string): string {
  try {
    const reply: unknown = JSON.parse(body);
    return isRecord(reply) && typeof reply.message === "string" ? reply.message : body;
  } catch {
    return body.trim();
  }
}

function unavailable({ address }: Endpoint, cause: unknown): InfrastructureError {
  const mend =
    cause instanceof Error && "code" in cause && cause.code === "EACCES"
      ? "Add your user to the docker group"
      : "Start Docker";
  const message = `No Docker engine answers at ${address} (${messageOf(cause)}). ${mend}, or point DOCKER_HOST at a running engine. Code that you trust can run unisolated with --sandbox local.`;
  return new InfrastructureError("ENGINE_UNAVAILABLE", message, { cause });
}
