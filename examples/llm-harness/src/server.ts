import { createServer, type IncomingMessage, type Server } from "node:http";
import { json } from "node:stream/consumers";
import type OpenAI from "openai";
import { answer, type Run } from "./agent.ts";
import { Memory, type Seed } from "./memory.ts";

/** The harness protocol's three routes. Call `listen` on the result. */
export function harnessServer(openai: OpenAI): Server {
  const memories = new Map<string, Memory>();

  function memoryOf(userId = "miner"): Memory {
    const memory = memories.get(userId) ?? new Memory();
    memories.set(userId, memory);
    return memory;
  }

  async function route(request: IncomingMessage): Promise<object | undefined> {
    if (request.url === "/health") return { ok: true };
    if (request.url === "/run") {
      const run = (await json(request)) as Run;
      return answer(run, memoryOf(run.user_id), openai);
    }
    if (request.url !== "/seed") return undefined;
    const seed = (await json(request)) as Seed;
    memoryOf(seed.user_id).seed(seed);
    const { pairs = [], subjects = [], links = [] } = seed;
    return { pairs: pairs.length, subjects: subjects.length, links: links.length };
  }

  return createServer((request, response) => {
    const send = (status: number, body: object) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    route(request).then(
      (body) => send(body ? 200 : 404, body ?? { error: "No such route." }),
      // Not a 5xx: the client has retried already, and the runner's retry would repeat tool calls.
      (error: unknown) => send(422, { error: String(error) }),
    );
  });
}
