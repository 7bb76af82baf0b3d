import { expect, test } from "vitest";
import { gatewayClient } from "../test/gateway-client.js";
import { json, post } from "../test/serve.js";
import { completion, standInUpstream } from "../test/stand-in-upstream.js";
import { checkUpstream, startGateway } from "./index.js";

const messages = [{ role: "user", content: "Hello" }];

test("the upstream gets the frozen model, the real key and only known fields", async () => {
  const upstream = await standInUpstream();
  const forcedFields = { temperature: 0 };
  const { chat } = await gatewayClient({ upstream: upstream.url, apiKey: "sk-real", forcedFields });
  await chat("Hello", {
    model: "bigger",
    models: ["bigger"],
    plugins: [{ id: "web" }],
    temperature: 1,
    top_p: 0.9,
    max_completion_tokens: 1e6,
    reasoning: { effort: "low", max_tokens: 1e6 },
  });
  const forwarded = { messages, temperature: 0, top_p: 0.9, reasoning_effort: "low" };
  expect(upstream.requests).toEqual([
    {
      path: "/v1/chat/completions",
      authorization: "Bearer sk-real",
      body: { ...forwarded, model: "qwen/qwen3-32b", max_tokens: 8192, stream: false },
    },
  ]);
});

test("the reply holds the answer, without reasoning or the provider's fields", async () => {
  const reply = { ...completion({ content: "Hi", reasoning_content: "Hm" }), account: "ours" };
  const upstream = await standInUpstream(() => reply);
  const { chat } = await gatewayClient({ upstream: upstream.url, model: "frozen" });
  expect(await (await chat()).json()).toEqual({
    id: expect.any(String),
    created: expect.any(Number),
    object: "chat.completion",
    model: "frozen",
    choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: "Hi" } }],
    usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 },
  });
});

test("a stream carries the whole reply and ends properly", async () => {
  const call = { id: "c1", type: "function", function: { name: "f", arguments: "{}" } };
  const upstream = await standInUpstream(() => completion({ tool_calls: [call] }));
  const { chat } = await gatewayClient({ upstream: upstream.url });
  const response = await chat("Hello", { stream: true, stream_options: { include_usage: true } });
  const events = (await response.text()).trim().replaceAll("data: ", "").split("\n\n");

  expect(response.headers.get("content-type")).toBe("text/event-stream");
  expect(events.pop()).toBe("[DONE]");
  expect(events.map((event) => JSON.parse(event))).toMatchObject([
    { choices: [{ delta: { tool_calls: [{ index: 0, ...call }] } }] },
    { choices: [{ finish_reason: "tool_calls" }] },
    { usage: { total_tokens: 15 } },
  ]);
});

test("every base URL of the environment serves both chat paths, whatever the key", async () => {
  const { gateway } = await gatewayClient({ upstream: (await standInUpstream()).url });
  const { OLLAMA_BASE_URL, ...variables } = gateway.environment();
  const bases = Object.values(variables).filter((value) => value.startsWith("http"));
  expect(bases).toHaveLength(5);
  for (const path of ["/chat/completions", "/v1/chat/completions"]) {
    for (const base of bases) expect((await post(base + path, { messages })).status).toBe(200);
  }
  expect(gateway.environment("http://host:1").OLLAMA_BASE_URL).toBe("http://host:1");
});

test("one run's token does not open another's gateway", async () => {
  const upstream = await standInUpstream();
  const first = (await gatewayClient({ upstream: upstream.url })).gateway;
  const second = (await gatewayClient({ upstream: upstream.url })).gateway;
  const headers = { authorization: `Bearer ${first.token}` };
  const url = `${second.url}/v1/inference/chat/completions`;
  expect((await post(url, { messages }, { headers })).status).toBe(401);
  expect(upstream.requests).toEqual([]);
});

test("embeddings are served in Ollama's format and in OpenAI's", async () => {
  const [chats, embedder] = [await standInUpstream(), await standInUpstream()];
  const embeddings = { model: "frozen-embedder", upstream: embedder.url };
  const { gateway } = await gatewayClient({ upstream: chats.url, apiKey: "sk-chat", embeddings });
  const { OLLAMA_BASE_URL, OPENAI_BASE_URL } = gateway.environment();

  const ollama = await post(`${OLLAMA_BASE_URL}/api/embed`, { model: "x", input: ["a", "bc"] });
  expect(await ollama.json()).toEqual({
    model: "frozen-embedder",
    embeddings: [
      [1, 0.5],
      [2, 0.5],
    ],
    prompt_eval_count: 3,
  });
  const packed = { input: "a", encoding_format: "base64" };
  const openai = await post(`${OPENAI_BASE_URL}/embeddings`, packed);
  // 1 and 0.5 as little-endian 32-bit floats: 00 00 80 3f, 00 00 00 3f.
  expect(await openai.json()).toMatchObject({ data: [{ embedding: "AACAPwAAAD8=" }] });
  expect(embedder.requests.map(({ body, authorization }) => [body.model, authorization])).toEqual([
    ["frozen-embedder", undefined],
    ["frozen-embedder", undefined],
  ]);
});

const image = [{ type: "image_url", image_url: { url: "data:," } }];

test.each([
  [400, "messages[0].content", { messages: [{ role: "user", content: image }] }],
  [400, "tools[0].type", { tools: [{ type: "web_search" }] }],
  [400, "one request for each choice", { n: 50 }],
  [413, "over 4 MiB", { stop: "x".repeat(5_000_000) }],
])("refuses with %i, saying %s", async (status, message, fields) => {
  const upstream = await standInUpstream();
  const response = await (await gatewayClient({ upstream: upstream.url })).chat("Hello", fields);
  expect(response.status).toBe(status);
  expect(await response.text()).toContain(message);
  expect(upstream.requests).toEqual([]);
});

test("checkUpstream names the upstream and the model, and never the key", async () => {
  const upstream = await standInUpstream((_, response) =>
    json(response, 404, { error: { message: "No such model for sk-real" } }),
  );
  await expect(checkUpstream({ upstream: upstream.url, apiKey: "sk-real" })).rejects.toThrow(
    `${upstream.url} does not serve qwen/qwen3-32b (HTTP 404: No such model for [key])`,
  );
});

test.each([
  [{ upstream: "localhost:11434" }, "not an http or https URL"],
  [{ apiKey: "sk-real\n" }, "line end"],
  [{ budget: { costUsd: 1 } }, "needs the model's prices"],
  [{ budget: { tokens: -1 } }, "budget.tokens is -1"],
])("refuses the options %j", async (options, message) => {
  const { url } = await standInUpstream();
  await expect(startGateway({ upstream: url, ...options })).rejects.toThrow(message);
});
