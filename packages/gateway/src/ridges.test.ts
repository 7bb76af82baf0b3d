import { expect, test } from "vitest";
import { gatewayClient } from "../test/gateway-client.js";
import { post } from "../test/serve.js";
import { completion, standInUpstream, usualReply } from "../test/stand-in-upstream.js";

const asked = { model: "any", temperature: 0, messages: [{ role: "user", content: "Hello" }] };
const path = { name: "path", type: "string", description: "Where", required: true };
const tools = [{ name: "read", description: "Reads", parameters: [path] }];

async function proxy(budget = {}) {
  const call = { id: "1", function: { name: "read", arguments: '{"path": "a.py"}' } };
  const upstream = await standInUpstream((body) =>
    body.tools ? completion({ content: null, tool_calls: [call] }) : usualReply(body),
  );
  const prices = { prompt: 100, output: 400 };
  const { gateway } = await gatewayClient({
    upstream: upstream.url,
    model: "frozen",
    prices,
    budget,
  });
  const env = gateway.ridgesEnvironment();
  return { upstream, gateway, env, url: env.SANDBOX_PROXY_URL ?? "" };
}

test("serves Ridges' inference, with its own shapes of tools and calls", async () => {
  const { url, upstream } = await proxy();
  const plain = await post(`${url}/api/inference`, asked);
  expect(await plain.json()).toEqual({ content: "OK", tool_calls: [] });

  const called = await post(`${url}/api/inference`, { ...asked, tool_mode: "required", tools });
  const tool_calls = [{ name: "read", arguments: [{ name: "path", value: "a.py" }] }];
  expect(await called.json()).toEqual({ content: "", tool_calls });
  const parameters = { properties: { path: { type: "string" } }, required: ["path"] };
  expect(upstream.requests.at(-1)?.body).toMatchObject({
    model: "frozen",
    tool_choice: "required",
    tools: [{ function: { name: "read", parameters } }],
  });
  expect((await post(`${url}/api/inference`, { ...asked, tools })).status).toBe(422);
});

test("serves one embedding, and nothing without the run's token", async () => {
  const { url, gateway } = await proxy();
  const reply = await post(`${url}/api/embedding`, { input: "four" });
  expect(await reply.json()).toEqual({ embedding: [4, 0.5] });
  expect((await post(`${gateway.url}/api/embedding`, { input: "four" })).status).toBe(401);
});

test("tells the usage, and refuses with 429 once the budget is spent", async () => {
  const { url, env } = await proxy({ costUsd: 0.004 });
  expect(env.RIDGES_MAX_COST_USD).toBe("0.004");
  await post(`${url}/api/inference`, asked);
  expect(await (await fetch(`${url}/api/v1/usage`)).json()).toEqual({
    evaluation_run_id: env.EVALUATION_RUN_ID,
    total_cost_usd: 0.003,
    budget_remaining_usd: 0.001,
    requests: 1,
    prompt_tokens: 10,
    completion_tokens: 5,
    models: ["frozen"],
  });
  await post(`${url}/api/inference`, asked);
  const refused = await post(`${url}/api/inference`, asked);
  expect(refused.status).toBe(429);
  expect(await refused.json()).toMatchObject({ detail: "This run has spent its model budget." });
});
