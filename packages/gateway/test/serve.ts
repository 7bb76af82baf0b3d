import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface TestServer {
  readonly url: string;
  close(): void;
}

/** Serves on loopback until the test ends. `body` is the request's JSON, if it has any. */
export async function serve<Body>(
  handle: (body: Body, response: ServerResponse, request: IncomingMessage) => unknown,
): Promise<TestServer> {
  const server = createServer((request, response) => {
    text(request)
      .then((body) => handle((body ? JSON.parse(body) : undefined) as Body, response, request))
      .then((reply) => reply !== undefined && json(response, 200, reply))
      .catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = (): void => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

export function json(response: ServerResponse, status: number, value: unknown): undefined {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

export function post(url: string, body: unknown, init: RequestInit = {}): Promise<Response> {
  const sent = typeof body === "string" ? body : JSON.stringify(body);
  return fetch(url, { method: "POST", body: sent, ...init });
}
