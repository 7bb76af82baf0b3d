import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { InfrastructureError, InputError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { WebSocket } from "ws";
import * as z from "zod";
import { NodeError } from "../errors.js";

const ANSWER_TIMEOUT_MS = 60_000;
const LONGEST_PAUSE_MS = 5000;

/** JSON-RPC over a WebSocket that is opened when needed, and again after it breaks. */
export interface Rpc {
  /** A request may reach the node twice, so it must be one that can. */
  request(method: string, ...params: unknown[]): Promise<unknown>;
  close(): void;
}

interface Connection {
  send(method: string, params: unknown[]): Promise<unknown>;
  close(): void;
}

const answerSchema = (): z.ZodType<{
  id?: unknown;
  result?: unknown;
  error?: { code: number; message: string; data?: unknown };
}> =>
  z.object({
    id: z.unknown().optional(),
    result: z.unknown().optional(),
    error: z
      .object({ code: z.number(), message: z.string(), data: z.unknown().optional() })
      .optional(),
  });

function connect(url: URL, onClose: () => void): Connection {
  const socket = new WebSocket(url, { handshakeTimeout: ANSWER_TIMEOUT_MS });
  const opened = once(socket, "open");
  const waiting = new Map<unknown, (answer: z.infer<typeof schema> | Error) => void>();
  const schema = answerSchema();
  let lastId = 0;
  let broken: Error | undefined;

  function fail(error: Error): void {
    if (broken) return;
    broken = error;
    onClose();
    socket.terminate();
    for (const settle of waiting.values()) settle(error);
  }
  socket.on("error", fail).on("close", () => {
    fail(new Error("the connection was lost"));
  });
  // An idle connection must not keep the process alive. A request's timer does that meanwhile.
  socket.on("upgrade", (response) => response.socket.unref());
  socket.on("message", (data: Buffer) => {
    try {
      const answer = schema.parse(JSON.parse(data.toString()));
      waiting.get(answer.id)?.(answer);
    } catch {
      fail(new Error("it does not speak JSON-RPC"));
    }
  });

  return {
    async send(method, params) {
      await opened;
      if (broken) throw broken;
      const id = ++lastId;
      // A connection that died silently never closes by itself.
      const timer = setTimeout(fail, ANSWER_TIMEOUT_MS, new Error("it does not answer"));
      const answer = await new Promise<z.infer<typeof schema> | Error>((settle) => {
        waiting.set(id, settle);
        socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
      });
      clearTimeout(timer);
      waiting.delete(id);
      if (answer instanceof Error) throw answer;
      if (!answer.error) return answer.result;
      const { code, message, data } = answer.error;
      const said = typeof data === "string" ? `${message}: ${data}` : message;
      throw new NodeError(method, code, said.slice(0, 300));
    },
    close: () => {
      fail(new Error("it was closed"));
    },
  };
}

export function openRpc(location: string, patienceMs: number): Rpc {
  if (typeof location !== "string" || !/^wss?:\/\//i.test(location) || !URL.canParse(location)) {
    // Not quoted, here or below: a provider's URL holds its key.
    throw new InputError("BAD_URL", "The node's URL is wrong. Pass one like wss://HOST:PORT.");
  }
  const url = new URL(location);
  url.hash = "";
  let connection: Connection | undefined;
  let [closed, answered] = [false, false];

  async function request(method: string, ...params: unknown[]): Promise<unknown> {
    const giveUpAt = Date.now() + patienceMs;
    for (let pause = 50; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        if (closed) throw new Error("it was closed");
        connection ??= connect(url, () => (connection = undefined));
        const result = await connection.send(method, params);
        answered = true;
        return result;
      } catch (cause) {
        if (cause instanceof NodeError) throw cause;
        // A node that never answered is more likely a wrong URL than a passing fault.
        if (closed || !answered || Date.now() + pause > giveUpAt) {
          const message = `Could not reach the node at ${url.host}: ${messageOf(cause)}.`;
          throw new InfrastructureError("NODE_UNREACHABLE", message, { cause });
        }
        await sleep(pause);
      }
    }
  }

  return {
    request,
    close() {
      closed = true;
      connection?.close();
    },
  };
}
