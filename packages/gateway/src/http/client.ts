import http, { type IncomingHttpHeaders } from "node:http";
import https from "node:https";
import { InputError } from "@tallyproof/core";
import { isRecord, messageOf } from "@tallyproof/core/internal";
import { readBody } from "./body.js";

export interface HttpRequest {
  readonly url: URL;
  /** JSON text. With it the request is a POST, without it a GET. */
  readonly body?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** For the whole exchange, so that a trickled body ends too. */
  readonly timeoutMs: number;
  readonly maxBytes: number;
  readonly signal?: AbortSignal;
}

export type HttpOutcome =
  | {
      readonly kind: "reply";
      readonly status: number;
      readonly headers: IncomingHttpHeaders;
      readonly body: Buffer;
    }
  | { readonly kind: "too-large"; readonly status: number }
  | { readonly kind: "timeout" }
  | { readonly kind: "aborted" }
  | { readonly kind: "unreachable"; readonly code: string; readonly message: string };

/** Whether `status` is a 2xx. */
export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

/**
 * Makes one request on a connection of its own. It never rejects, follows no redirect and inflates
 * nothing. `fetch` would not do: it gives up after five minutes, whatever the deadline.
 */
export function send(request: HttpRequest): Promise<HttpOutcome> {
  const { url, body, timeoutMs, maxBytes, signal } = request;
  if (signal?.aborted) return Promise.resolve({ kind: "aborted" });
  const headers = {
    accept: "application/json",
    ...(body !== undefined && { "content-type": "application/json" }),
    ...request.headers,
  };
  const method = body === undefined ? "GET" : "POST";

  return new Promise((resolve) => {
    const transport = url.protocol === "https:" ? https : http;
    const outgoing = transport.request(url, { method, headers, agent: false });
    const timer = setTimeout(finish, timeoutMs, { kind: "timeout" });
    signal?.addEventListener("abort", abort);

    function finish(outcome: HttpOutcome): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      resolve(outcome);
      outgoing.destroy();
    }
    function abort(): void {
      finish({ kind: "aborted" });
    }
    function fail(error: unknown): void {
      const code = isRecord(error) && typeof error.code === "string" ? error.code : "UNKNOWN";
      finish({ kind: "unreachable", code, message: messageOf(error).trim() || code });
    }

    outgoing.on("error", fail);
    // With no listener, Node drops such a connection without a word, and only the deadline ends it.
    outgoing.on("upgrade", ({ statusCode: status = 0, headers }, socket) => {
      socket.destroy();
      finish({ kind: "reply", status, headers, body: Buffer.alloc(0) });
    });
    outgoing.on("response", (response) => {
      const { statusCode: status = 0, headers } = response;
      readBody(response, maxBytes).then((bytes) => {
        finish(
          bytes ? { kind: "reply", status, headers, body: bytes } : { kind: "too-large", status },
        );
      }, fail);
    });
    outgoing.end(body);
  });
}

/**
 * Reads a base URL that the caller gave.
 *
 * @throws {@link InputError} `INVALID_URL`
 */
export function parseBaseUrl(text: string, name: string, example: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new InputError(
    "INVALID_URL",
    `${name} is not an http or https URL. Pass one like ${example}.`,
  );
}

/** `path` below `base`, which keeps its own path and query. */
export function below(base: URL, path: string): URL {
  const url = new URL(base);
  url.pathname = `${base.pathname.replace(/\/+$/, "")}/${path}`;
  return url;
}

/** A URL without the parts that may hold a secret. */
export function printable(url: URL): string {
  return url.origin + url.pathname.replace(/\/$/, "");
}
