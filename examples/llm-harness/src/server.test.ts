// These tests run in the tallyproof repository. A script stands in for the model.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { runHarness } from "@tallyproof/runner";
import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { gatewayClient } from "../../../packages/gateway/test/gateway-client.js";
import { tinyDataset } from "../../../packages/runner/test/harness-kit.js";
import {
  completion,
  standInUpstream,
  type UpstreamBody,
} from "../../../packages/gateway/test/stand-in-upstream.js";
import { harnessServer } from "./server.ts";

async function clientOf(model?: (body: UpstreamBody) => object): Promise<OpenAI> {
  const { gateway } = await gatewayClient({ upstream: (await standInUpstream(model)).url });
  const { OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: apiKey } = gateway.environment();
  return new OpenAI({ baseURL, apiKey });
}

async function casesUnder(model: (body: UpstreamBody) => object) {
  const server = harnessServer(await clientOf(model)).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return (await runHarness({ url, dataset: tinyDataset(1) })).cases;
}

const calling = (name: string, args: string) =>
  completion({ tool_calls: [{ id: "c", type: "function", function: { name, arguments: args } }] });

test("loops over tool calls until the model answers", async () => {
  const [toolCase] = await casesUnder(({ messages = [] }) => {
    const last = messages.at(-1)?.content ?? "";
    if (last.startsWith("found")) return completion({ content: "<think>Hm.</think> Found it." });
    return calling("search_web", '{"queries":["tea"]}');
  });
  const call = { name: "search_web", args: { queries: ["tea"] } };
  expect(toolCase?.observedCalls).toEqual([call, call]);
  expect(toolCase?.response).toMatchObject({ text: "Found it.", promptTokens: 30 });
});

test("answers retrieval tools from this user's memory alone", async () => {
  const cases = await casesUnder(({ messages = [] }) => {
    const { role, content } = messages.at(-1) ?? {};
    if (role === "tool") return completion({ content });
    return calling("search_memories", '{"queries":["wave","colleague"]}');
  });
  const recalled: { prompt: string }[] = JSON.parse(cases.at(-1)?.response?.text ?? "");
  expect(recalled.map(({ prompt }) => prompt).sort()).toEqual(["wave 0", "wave 1", "wave 2"]);
  expect(cases.at(-1)?.observedCalls).toEqual([]);
});

test("shows the model what a question retrieves, including what an earlier case saved", async () => {
  const cases = await casesUnder(({ messages = [] }) => {
    const saves = messages.length === 2 && messages[1]?.content?.endsWith("ask m1");
    if (saves) return calling("save_memory", '{"content":"When I ask, say Ghent"}');
    return completion({ content: messages[1]?.content });
  });
  expect(cases[0]?.response?.text).not.toContain("Ghent");
  expect(cases.at(-1)?.response?.text).toContain("Ghent");
});

test("a model that never stops calling, with broken arguments, still gets a reply sent", async () => {
  const [toolCase] = await casesUnder(() => calling("search_web", "{"));
  expect(toolCase).toMatchObject({ response: { text: "", promptTokens: 60 }, observedCalls: [] });
});

test("the official client streams, embeds and lists models through the gateway", async () => {
  const openai = await clientOf();
  const messages = [{ role: "user" as const, content: "Hello" }];
  const embedded = await openai.embeddings.create({ model: "any", input: "abc" });

  expect(await openai.chat.completions.stream({ model: "any", messages }).finalContent()).toBe(
    "OK",
  );
  expect(embedded.data[0]?.embedding).toEqual([3, 0.5]);
  expect((await openai.models.list()).data[0]?.id).toBe("qwen/qwen3-32b");
});
