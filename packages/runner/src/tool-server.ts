import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { type Dataset, InputError, type ToolCall } from "@tallyproof/core";
import { mockToolResult } from "@tallyproof/dataset-generator";
import { KIB, listen, type ListenOptions, readBody, sendJson } from "@tallyproof/gateway/http";
import type { Aliases } from "./aliases.js";
import type { Failure } from "./failure.js";
import { asRecorded, readToolRequest } from "./protocol.js";

/** One case's access to the tool server. */
export interface ToolSession {
  /** To add to the server's URL. It holds the case's token. */
  readonly path: string;
  /** Kills the token, and gives the calls in order of arrival. */
  end(): { readonly calls: readonly ToolCall[]; readonly failure?: Failure };
}

export interface ToolServer {
  readonly url: string;
  /** `earlierCalls` are those of an interrupted try that still count. */
  begin(caseId: string, earlierCalls: readonly ToolCall[]): ToolSession;
  close(): Promise<void>;
}

interface OpenCase {
  readonly caseId: string;
  readonly calls: ToolCall[];
  bytes: number;
  inFlight: number;
  failure?: Failure;
}

type Reply = readonly [status: number, body: { result: string; error?: string }];

const MAX_CALL_BYTES = 64 * KIB;
const MAX_CASE_BYTES = 1024 * KIB;
const MAX_CASE_CALLS = 256;

/** Starts the mock tool server. What it receives is what is graded. */
export async function startToolServer(
  dataset: Dataset,
  aliases: Aliases,
  options: ListenOptions & { readonly concurrency: number },
): Promise<ToolServer> {
  const openCases = new Map<string, OpenCase>();

  async function answer(request: IncomingMessage): Promise<Reply> {
    if (request.method !== "POST") return refuse(405, "Use POST.");
    const token = /[?&]token=([\w-]+)/.exec(request.url ?? "")?.[1] ?? "";
    const open = openCases.get(token);
    if (!open) return UNKNOWN_CASE;
    if (open.inFlight >= Math.max(4, options.concurrency)) return refuse(429, "Too many at once.");

    open.inFlight++;
    const body = await readBody(request, MAX_CALL_BYTES).finally(() => open.inFlight--);
    if (!body) return refuse(413, "A tool call may be at most 64 KiB.");
    // The case may have ended while the body was on its way.
    return openCases.has(token) ? serve(open, body) : UNKNOWN_CASE;
  }

  function serve(open: OpenCase, body: Buffer): Reply {
    const { caseAlias, call: sent } = readToolRequest(body);
    if (caseAlias !== aliases.of(open.caseId)) return UNKNOWN_CASE;
    open.bytes += body.length;
    // The case fails, because dropping the call instead would let a harness hide it.
    if (open.calls.length >= MAX_CASE_CALLS || open.bytes > MAX_CASE_BYTES) {
      const message = `A case may make ${MAX_CASE_CALLS} tool calls, of 1 MiB in all.`;
      open.failure = { code: "tool-call-limit", message };
      return refuse(403, message);
    }

    const call = asRecorded(sent, aliases);
    const { result, error } = mockToolResult(dataset, open.caseId, call, open.calls);
    open.calls.push(call);
    return [200, { result: aliases.hide(result), error: error && aliases.hide(error) }];
  }

  const listener = await listen("tool server", options, async (request, response) => {
    const [status, body] = await answer(request).catch((error: unknown) => {
      if (error instanceof InputError) return refuse(400, error.message);
      throw error;
    });
    sendJson(response, status, body);
  });

  return {
    url: listener.url,
    close: () => listener.close(),
    begin(caseId, earlierCalls) {
      const token = randomUUID();
      const open: OpenCase = { caseId, calls: [...earlierCalls], bytes: 0, inFlight: 0 };
      openCases.set(token, open);
      return {
        path: `/tool?token=${token}`,
        end() {
          openCases.delete(token);
          return open;
        },
      };
    },
  };
}

function refuse(status: number, error: string): Reply {
  return [status, { result: "", error }];
}

const UNKNOWN_CASE: Reply = [
  404,
  { result: "", error: "No such case is open. POST its case_id to its own tool_endpoint." },
];
