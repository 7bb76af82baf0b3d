// Upstreams that answer a short question and then fail a run, as real servers do.
import type { ServerResponse } from "node:http";
import { json } from "./serve.js";
import { completion, type UpstreamBody, usualReply } from "./stand-in-upstream.js";

type Reply = (body: UpstreamBody, response: ServerResponse) => unknown;

const wordsIn = (value: unknown) => JSON.stringify(value ?? "").split(/[ ,]/).length;
const counted = (tokens: number) => ({ ...completion(), usage: { prompt_tokens: tokens } });
const refuse = (response: ServerResponse, code: number, message: string) =>
  json(response, code, { error: { message, code } });
const refusesRole =
  (lacking: string): Reply =>
  (body, response) =>
    body.messages?.some(({ role }) => role === lacking)
      ? refuse(response, 400, "Conversation roles must alternate.")
      : usualReply(body);

export const UNFIT = {
  /** vLLM, as it starts by default. */
  noToolCalling: (body, response) =>
    body.tools ? refuse(response, 400, '"auto" tool choice requires a parser') : usualReply(body),
  /** llama.cpp, with a chat template that has no tools. */
  dropsTools: ({ messages }) => counted(wordsIn(messages)),
  /** vLLM counts the output limit towards the context. */
  shortContext: (body, response) =>
    wordsIn(body.messages) + Number(body.max_tokens) > 4096
      ? refuse(response, 400, "This model's maximum context length is 4096 tokens.")
      : usualReply(body),
  /** llama.cpp counts only the prompt. */
  shortPrompts: (body, response) =>
    wordsIn(body.messages) > 4096 ? refuse(response, 400, "Too long.") : usualReply(body),
  /** Chat templates raise an error for a role that they lack. */
  noSystemRole: refusesRole("system"),
  noToolResults: refusesRole("tool"),
  /** OpenRouter prices the output limit before it answers. */
  lowCredit: (body, response) =>
    Number(body.max_tokens) > 1000 ? refuse(response, 402, "Fewer max_tokens.") : usualReply(body),
  /** Ollama, with its default context. */
  cutsPrompts: ({ messages, tools }) =>
    counted(Math.min(4096, wordsIn([messages, tools ?? []].flat()))),
  dailyLimit: (_, response) => {
    response.setHeader("retry-after", "3600");
    return { error: { code: 429, message: "Limit reached." } };
  },
  alwaysThinks: () => completion({ content: "OK", reasoning: "Hm." }),
  noEmbeddings: (body, response) =>
    body.input ? refuse(response, 404, "Not found.") : completion(),
  shortVectors: ({ input }) =>
    input ? { data: [{ embedding: Array(384).fill(0) }] } : completion(),
} satisfies Record<string, Reply>;
