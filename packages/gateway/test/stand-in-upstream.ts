import type { ServerResponse } from "node:http";
import { serve, type TestServer } from "./serve.js";

export interface UpstreamBody {
  readonly model: string;
  readonly messages?: readonly { role: string; content?: string | null }[];
  readonly input?: readonly string[];
  readonly [field: string]: unknown;
}

export interface StandInUpstream extends TestServer {
  readonly requests: { path: string; authorization?: string; body: UpstreamBody }[];
}

/** A chat reply that counts 10 prompt tokens and 5 output tokens. */
export function completion(message: object = { content: "OK" }): object {
  return {
    choices: [{ index: 0, message: { role: "assistant", ...message } }],
    usage: { prompt_tokens: 10, completion_tokens: 5 },
  };
}

/** What a working upstream says: "OK" to a chat, and `[length, 0.5]` for each text to embed. */
export function usualReply({ input }: UpstreamBody): object {
  if (!input) return completion();
  const data = input.map((text, index) => ({ index, embedding: [text.length, 0.5] }));
  return { data, usage: { prompt_tokens: 3 } };
}

/** An OpenAI-compatible API on loopback. `reply` returns a body, or answers by itself. */
export async function standInUpstream(
  reply: (body: UpstreamBody, response: ServerResponse) => unknown = usualReply,
): Promise<StandInUpstream> {
  const requests: StandInUpstream["requests"] = [];
  const server = await serve<UpstreamBody>((body, response, { url = "", headers }) => {
    requests.push({ path: url, authorization: headers.authorization, body });
    return reply(body, response);
  });
  return { ...server, url: `${server.url}/v1`, requests };
}
