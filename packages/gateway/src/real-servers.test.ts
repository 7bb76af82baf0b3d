import { expect, test } from "vitest";
import { gatewayClient } from "../test/gateway-client.js";
import { json, post } from "../test/serve.js";
import { completion, standInUpstream } from "../test/stand-in-upstream.js";
import { UNFIT } from "../test/unfit-upstreams.js";
import { checkUpstream, type GatewayOptions } from "./index.js";

async function behind(
  reply?: Parameters<typeof standInUpstream>[0],
  options: Partial<GatewayOptions> = {},
) {
  const upstream = await standInUpstream(reply);
  const client = await gatewayClient({ upstream: upstream.url, ...options });
  return { ...client, upstream, last: () => upstream.requests.at(-1)?.body };
}

const tools = [{ type: "function", function: { name: "f" } }];

test.each([
  ["noToolCalling", "Hello", { tools }, "refuses tools"],
  ["shortContext", "Hello", {}, "refuses replies of up to 8192 tokens"],
  ["shortPrompts", "word ".repeat(6000), {}, "refuses a prompt of 14744 tokens"],
  ["noSystemRole", "", { messages: [{ role: "system", content: "Hello" }] }, "must alternate"],
  ["noToolResults", "", { tools, messages: [{ role: "tool", content: "1" }] }, "refuses tools"],
  ["lowCredit", "Hello", {}, "has no credit"],
  ["cutsPrompts", "word ".repeat(6000), {}, "to 4096"],
  ["dailyLimit", "Hello", {}, "more time than a case has"],
] as const)(
  "%s is ours also when it shows only in the run",
  async (name, content, fields, words) => {
    const { gateway, chat } = await behind(UNFIT[name]);
    expect((await chat(content, fields)).status).toBe(503);
    expect((await gateway.close()).outage?.message).toContain(words);
  },
);

test("a prompt that only looks cut voids nothing, and is looked into once", async () => {
  const { gateway, chat, upstream } = await behind(({ messages }) => ({
    ...completion(),
    usage: { prompt_tokens: Math.round(JSON.stringify(messages).replace(/=+/, "").length / 4) },
  }));
  for (let time = 0; time < 3; time++) {
    expect((await chat("word ".repeat(1000) + "=".repeat(9000))).status).toBe(200);
  }
  expect([upstream.requests.length, (await gateway.close()).outage]).toEqual([5, undefined]);
});

test("what was not promised is the submission's fault to ask for", async () => {
  const { gateway, chat, upstream } = await behind(undefined, { tools: false, embeddings: false });
  expect((await chat("Hello", { tools })).status).toBe(400);
  expect((await post(`${gateway.url}/api/embed`, { input: "a" })).status).toBe(400);
  expect([upstream.requests, (await gateway.close()).outage]).toEqual([[], undefined]);
});

test.each([
  [429, { "retry-after": "0.2" }, {}],
  [200, { "retry-after": "0.2" }, { error: { code: 429 } }],
  [
    200,
    {},
    { choices: [{ error: { code: 503, metadata: { headers: { "Retry-After": "0.2" } } } }] },
  ],
])("nothing is sent before a Retry-After ends: %i %j", async (status, headers, error) => {
  const times: number[] = [];
  const { chat } = await behind((_, response) => {
    if (times.push(performance.now()) > 1) return completion();
    return void response.writeHead(status, headers).end(JSON.stringify(error));
  });
  expect((await chat()).status).toBe(200);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(200);
});

test.each([402, 429])("a %i for a request far past the context voids nothing", async (status) => {
  const { gateway, chat } = await behind(({ messages }, response) =>
    JSON.stringify(messages).length > 1000
      ? json(response.setHeader("retry-after", "3600"), status, {})
      : completion(),
  );
  expect((await chat("word ".repeat(40_000))).status).toBe(400);
  expect((await gateway.close()).outage).toBeUndefined();
});

test("a wait that the upstream asks for is not one of a request's tries", async () => {
  let refusals = 6;
  const { chat } = await behind(({ messages }, response) =>
    messages?.[0]?.content === "Hello" && refusals-- > 0
      ? json(response.setHeader("retry-after", "0.01"), 429, {})
      : completion(),
  );
  expect((await chat()).status).toBe(200);
});

test("a rate limit that lets short questions through is waited out", async () => {
  let refusals = 5;
  const reply: Parameters<typeof behind>[0] = ({ messages }, response) =>
    messages?.[0]?.content === "Hello" && refusals-- > 0 ? json(response, 429, {}) : completion();
  const { chat } = await behind(reply, { patienceMs: 800 });
  expect((await chat()).status).toBe(200);
});

test("a request that is held back until the submission gives up is ours", async () => {
  const caller = new AbortController();
  const reply: Parameters<typeof behind>[0] = (_, response) => {
    setTimeout(() => caller.abort(), 300);
    return json(response.setHeader("retry-after", "100"), 429, {});
  };
  const { gateway, chat } = await behind(reply, { patienceMs: 0 });
  await expect(chat("Hello", {}, caller.signal)).rejects.toThrow();
  expect((await gateway.close()).outage?.message).toContain("until the submission gave up");
});

test("a wait that is over does not make a later hang-up ours", async () => {
  const [slow, limited] = [new AbortController(), new AbortController()];
  const reply: Parameters<typeof behind>[0] = ({ messages }, response) => {
    const content = messages?.[0]?.content;
    if (content === "slow") return void chat("limited", {}, limited.signal).catch(() => undefined);
    if (content === "limited") return json(response.setHeader("retry-after", "0.01"), 429, {});
    limited.abort();
    setTimeout(() => slow.abort(), 1200);
    return completion();
  };
  const { gateway, chat } = await behind(reply, { patienceMs: 1000 });
  await expect(chat("slow", {}, slow.signal)).rejects.toThrow();
  expect((await gateway.close()).outage).toBeUndefined();
});

test("sampling settings are dropped for a model that takes none", async () => {
  const { chat, last } = await behind((body, response) =>
    "temperature" in body ? json(response, 400, {}) : completion(),
  );
  expect((await chat("Hello", { temperature: 0, stop: "x" })).status).toBe(200);
  expect(Object.keys(last() ?? {})).toEqual(["messages", "model", "max_tokens", "stream"]);
});

test("an upstream that refuses max_tokens gets max_completion_tokens", async () => {
  const { chat, last, upstream } = await behind((body, response) =>
    "max_tokens" in body ? json(response, 400, {}) : completion(),
  );
  await checkUpstream({ upstream: upstream.url });
  expect((await chat("Hello", { max_tokens: 70 })).status).toBe(200);
  expect(last()).toMatchObject({ max_completion_tokens: 70 });
});

test("the gateway's own output limit gives way to a long prompt, and the submission's does not", async () => {
  const { chat, last } = await behind(UNFIT.shortContext, { contextTokens: 4096 });
  expect((await chat("word ".repeat(3000))).status).toBe(200);
  expect(last()).toMatchObject({ max_tokens: 1024 });
  expect((await chat("word ".repeat(3000), { max_tokens: 2000 })).status).toBe(400);
});

test("reasoning_effort is passed on, unless the model has none to give", async () => {
  const { chat, last } = await behind(({ reasoning_effort: effort }, response) =>
    effort === "high" ? json(response, 400, { error: "does not support thinking" }) : completion(),
  );
  await chat("Hello", { reasoning_effort: "none" });
  expect(last()).toMatchObject({ reasoning_effort: "none" });
  expect((await chat("Hello", { reasoning_effort: "high" })).status).toBe(200);
});

test.each([
  [{ chat_template_kwargs: { enable_thinking: false } }, { reasoning_content: "Hm." }],
  [{ reasoning_effort: "none" }, { reasoning: "Hm." }],
  [{ reasoning: { enabled: false } }, { content: "<think>\nHm." }],
])("thinking is turned off by %j, whatever the submission asks", async (fields, thought) => {
  const [name = ""] = Object.keys(fields);
  const reply = (body: object) =>
    completion(name in body ? { content: "<think>\n</think>OK" } : thought);
  const { chat, last } = await behind(reply, { thinking: "off" });
  await chat("Hello", { reasoning_effort: "high" });
  const { messages, model, max_tokens, stream, ...rest } = last() ?? {};
  expect(rest).toEqual(fields);
});

test("tool arguments that arrive as objects are kept, both ways", async () => {
  const tool_calls = [{ id: "c", function: { name: "f", arguments: { city: "Ghent" } } }];
  const asText = [{ function: { arguments: '{"city":"Ghent"}' } }];
  const { chat, last } = await behind(() => completion({ tool_calls }));
  const response = await chat("", { messages: [{ role: "assistant", tool_calls }] });
  expect(await response.json()).toMatchObject({ choices: [{ message: { tool_calls: asText } }] });
  expect(last()).toMatchObject({ messages: [{ tool_calls: asText }] });
});

test("an empty list of tools and a null are not sent on", async () => {
  const { chat, last } = await behind();
  await chat("Hello", { tools: [], tool_choice: "auto", stop: null });
  expect(Object.keys(last() ?? {})).toEqual(["messages", "model", "max_tokens", "stream"]);
});
