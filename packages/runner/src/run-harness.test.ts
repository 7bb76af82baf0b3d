import { setTimeout as sleep } from "node:timers/promises";
import { hashJson, transcriptFormat } from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";
import { expect, test } from "vitest";
import { failures, FINE, scriptedHarness, tinyDataset } from "../test/harness-kit.js";
import { json, post, serve } from "../../gateway/test/serve.js";
import { standInUpstream } from "../../gateway/test/stand-in-upstream.js";
import { checkHarness, runHarness } from "./index.js";

const dataset = tinyDataset();
const uuid = expect.stringMatching(/^[0-9a-f-]{36}$/);

test("seeds each wave, and ends its cases before the next", async () => {
  const { url, heard } = await scriptedHarness();
  await runHarness({ url, dataset: tinyDataset(1) });
  expect(heard).toEqual(["wave 0", "ask t0", "colleague", "wave 1", "ask m1", "wave 2", "ask m2"]);
});

test("sends the protocol's fields and no others, alike for tool and memory cases", async () => {
  const { url, seeds, runs } = await scriptedHarness();
  await runHarness({ url, dataset });

  const pair = { pair_id: uuid, session_id: uuid, prompt: "wave 0", response: "OK" };
  const pairs = [{ ...pair, timestamp: "2026-01-01T00:00:00Z" }];
  expect(seeds[0]).toEqual({ user_id: uuid, pairs, subjects: [], links: [] });
  expect(runs).toEqual(
    Array(4).fill({
      case_id: uuid,
      system_prompt: "Help.",
      user_input: expect.any(String),
      tools: [
        { name: "search_web", description: "Search.", parameters: {} },
        { name: "search_memories", description: "Recall.", parameters: {} },
      ],
      tool_endpoint: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/tool\?token=[\w-]{36}$/),
      user_id: seeds[0]?.user_id,
      bench_version: 9,
    }),
  );
});

test("no id of the dataset, nor of an earlier run, reaches the harness", async () => {
  const generated = generateDataset({ seed: "secret-seed", size: "small" });
  const idsIn = (value: unknown) => JSON.stringify(value).match(/[0-9a-f-]{36}/g) ?? [];
  const { url, seeds, runs } = await scriptedHarness();
  await runHarness({ url, dataset: generated });
  const known = new Set(idsIn([generated, seeds.splice(0), runs.splice(0)]));
  await runHarness({ url, dataset: generated });

  expect(idsIn([seeds, runs]).length).toBeGreaterThan(20);
  expect(idsIn([seeds, runs]).filter((id) => known.has(id))).toEqual([]);
  expect(JSON.stringify([seeds, runs])).not.toContain("secret-seed");
});

test("records a reply, and reports progress", async () => {
  const reply = {
    final_text: "Ghent.",
    answer: "Ghent",
    abstain: null,
    tool_calls: [{ name: "search_memories", args: { queries: ["home"] }, hop: 0 }],
    prompt_tokens: 7,
    latency_ms: 1e9,
    unknown: true,
  };
  const { url } = await scriptedHarness({ run: () => reply });
  const progress: string[] = [];
  const onProgress = (done: number, total: number) => progress.push(`${done}/${total}`);
  const transcript = await runHarness({ url, dataset, onProgress });

  expect(progress).toEqual(["1/4", "2/4", "3/4", "4/4"]);
  expect(transcript.datasetHash).toBe(hashJson(dataset));
  expect(transcript.cases.map(({ caseId }) => caseId)).toEqual(["t0", "t1", "m1", "m2"]);
  expect(transcript.cases[0]?.latencyMs).toBeLessThan(1e9);
  expect(transcript.cases[0]?.response).toStrictEqual({
    text: "Ghent.",
    answer: "Ghent",
    reportedCalls: [{ name: "search_memories", args: { queries: ["home"] } }],
    promptTokens: 7,
  });
});

test("what JSON holds badly is recorded so that it reads back the same", async () => {
  const args = String.raw`{"__proto__":{"a":-0},"\ud800":"\\ud800 \udc00 \ud83d\ude00"}`;
  const body = `{"final_text":"\\udead","confidence":-0,"tool_calls":[{"args":${args}}]}`;
  const { url } = await scriptedHarness({
    async run({ tool_endpoint, case_id }, response) {
      await post(tool_endpoint, `{"case_id":"${case_id}","name":"constructor","args":${args}}`);
      response.end(body);
    },
  });
  const transcript = await runHarness({ url, dataset });
  const read = transcriptFormat.parse(JSON.stringify(transcript));

  expect(read).toStrictEqual(transcript);
  expect(hashJson(read)).toBe(hashJson(transcript));
  expect(JSON.stringify(read.cases[0]?.observedCalls[0]?.args)).toBe(
    '{"__proto__":{"a":0},"\uFFFD":"\\\\ud800 \uFFFD 😀"}',
  );
});

test("keeps to the concurrency, and uses it", async () => {
  let [active, most] = [0, 0];
  const { url } = await scriptedHarness({
    async run({ user_input }) {
      most = Math.max(most, ++active);
      while (user_input.startsWith("ask t") && most < 3) await sleep(5);
      await sleep(5);
      active--;
      return FINE;
    },
  });
  await runHarness({ url, dataset: tinyDataset(9), concurrency: 3 });
  expect(most).toBe(3);
});

test("tells a harness elsewhere where to call back", async () => {
  const { url, runs } = await scriptedHarness();
  await runHarness({ url, dataset, toolServer: { callbackHost: "scorer.example" } });
  expect(runs[0]?.tool_endpoint).toMatch(/^http:\/\/scorer\.example:\d+\/tool/);
  await expect(runHarness({ url, dataset, toolServer: { callbackHost: "a:80" } })).rejects.toThrow(
    "not a host name",
  );
});

test("an abort ends the run with its reason", async () => {
  const stop = new AbortController();
  const { url } = await scriptedHarness({ run: () => stop.abort(new Error("Enough")) });
  await expect(runHarness({ url, dataset, signal: stop.signal })).rejects.toThrow("Enough");
});

test("a failing upstream is retried from the start, and then there is no transcript", async () => {
  const upstream = await standInUpstream((_, response) => json(response, 500, {}));
  const spare = await serve(() => undefined);
  spare.close();
  const gateway = { upstream: upstream.url, port: Number(new URL(spare.url).port), token: "t" };
  const { url, heard } = await scriptedHarness({
    async run() {
      await post(`${spare.url}/run/t/chat/completions`, { messages: [{ role: "user" }] });
      return FINE;
    },
  });
  const run = runHarness({ url, dataset, gateway: { ...gateway, patienceMs: 0 }, attempts: 2 });
  await expect(run).rejects.toMatchObject({ name: "InfrastructureError", code: "UPSTREAM_DOWN" });
  expect(heard.filter((text) => text === "wave 0")).toHaveLength(2);
});

test("a harness's word that the model is down voids nothing", async () => {
  const upstream = await standInUpstream();
  const { url } = await scriptedHarness({
    run: (_, response) => json(response, 424, { error: "upstream-down" }),
  });
  const transcript = await runHarness({ url, dataset, gateway: { upstream: upstream.url } });
  expect(Object.keys(failures(transcript))).toHaveLength(4);
  expect(transcript.modelUsage?.requests).toBe(0);
});

test("checkHarness tells a wrong address from a harness that is not ready", async () => {
  const loading = await scriptedHarness({ health: (_, response) => json(response, 503, {}) });
  const other = await serve((_, response) => json(response, 404, {}));
  await expect(checkHarness(loading.url)).resolves.toBeUndefined();
  await expect(checkHarness(other.url)).rejects.toThrow("it answers 404");
  other.close();
  await expect(checkHarness(other.url, { timeoutMs: 200 })).rejects.toThrow(
    `Found no harness at ${other.url}/health`,
  );
  await expect(checkHarness("localhost:8080")).rejects.toThrow("like http://localhost:8080");
});
