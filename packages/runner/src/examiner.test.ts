import { EventEmitter, once } from "node:events";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { failures, FINE, scriptedHarness, tinyDataset } from "../test/harness-kit.js";
import { json } from "../../gateway/test/serve.js";
import { runHarness } from "./index.js";

const dataset = tinyDataset();
const UPGRADE = "HTTP/1.1 101 Switching\r\nUpgrade: x\r\nConnection: Upgrade\r\n\r\n";
const says = (body: string) => (response: ServerResponse) => void response.end(body);
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

test.each<[string, string, number, (response: ServerResponse) => unknown]>([
  ["drops the connection", "unreachable", 3, (response) => void response.destroy()],
  ["answers 500", "http-error", 3, (response) => json(response, 500, {})],
  ["answers 400", "http-error", 1, (response) => json(response, 400, {})],
  ["redirects", "http-error", 1, (to) => void to.writeHead(307, { location: "/run" }).end()],
  ["switches protocols", "http-error", 1, (to) => void to.socket?.write(UPGRADE)],
  ["sends a huge body", "response-too-large", 1, says(" ".repeat(5_000_000))],
  ["sends no JSON", "malformed-response", 1, says("<html>")],
  ["sends a wrong type", "malformed-response", 1, says('{"final_text":7}')],
  ["sends 1e999", "malformed-response", 1, says('{"confidence":1e999}')],
  ["nests deeply", "malformed-response", 1, says(`{"tool_calls":[{"args":${nested(9999)}}]}`)],
])("a harness that %s loses that case, as %s", async (_, code, tries, misbehave) => {
  const { url, heard } = await scriptedHarness({
    run: ({ user_input }, response) => (user_input === "ask t1" ? misbehave(response) : FINE),
  });
  expect(failures(await runHarness({ url, dataset }))).toEqual({ t1: code });
  expect(heard.filter((text) => text === "ask t1")).toHaveLength(tries);
});

test.each<[string, (response: ServerResponse) => unknown]>([
  ["hangs", () => undefined],
  ["never ends its body", (response) => void response.write("{")],
])("a harness that %s loses that case, as timeout", async (_, stall) => {
  // A real deadline short enough to wait for would also catch the other cases on a busy machine.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const events = new EventEmitter();
  const onlyStalledIsLeft = Promise.all([once(events, "asked"), once(events, "recorded")]);
  const { url, heard } = await scriptedHarness({
    run({ user_input }, response) {
      if (user_input !== "ask t1") return FINE;
      events.emit("asked");
      return stall(response);
    },
  });
  const run = runHarness({ url, dataset, onProgress: () => events.emit("recorded") });
  await onlyStalledIsLeft;
  vi.advanceTimersByTime(300_000);

  expect(failures(await run)).toEqual({ t1: "timeout" });
  expect(heard.filter((text) => text === "ask t1")).toHaveLength(1);
});

test("a 429 that passes costs nothing", async () => {
  let busy = 1;
  const { url } = await scriptedHarness({
    run: (_, response) => (busy-- > 0 ? json(response, 429, {}) : FINE),
  });
  expect(failures(await runHarness({ url, dataset }))).toEqual({});
});

test("a harness that is never healthy fails every case unasked", async () => {
  const { url, heard } = await scriptedHarness({ health: (_, to) => json(to, 503, "Loading") });
  const transcript = await runHarness({ url, dataset, healthTimeoutMs: 300 });
  expect(Object.values(failures(transcript))).toEqual(Array(4).fill("health-failed"));
  expect(heard).toEqual([]);
});

test.each([
  ["wave 0", { m1: "seed-failed", m2: "seed-failed" }],
  ["colleague", { m1: "seed-failed", m2: "seed-failed" }],
  ["wave 2", { m2: "seed-failed" }],
])("refusing the seed %j costs the later cases that need memory", async (prompt, lost) => {
  const { url } = await scriptedHarness({
    seed: ({ pairs }, response) => (pairs[0]?.prompt === prompt ? json(response, 500, {}) : {}),
  });
  expect(failures(await runHarness({ url, dataset }))).toEqual(lost);
});

test("a dead harness is not asked the remaining cases", async () => {
  const harness = await scriptedHarness({ run: () => harness.close() });
  const options = { dataset: tinyDataset(50), concurrency: 1, recoveryTimeoutMs: 100 };
  const codes = Object.values(failures(await runHarness({ url: harness.url, ...options })));
  expect(codes.toSorted()).toEqual([...Array(51).fill("harness-down"), "unreachable"]);
});

test("a harness that is healthy but answers nothing is given up", async () => {
  const { url } = await scriptedHarness({ run: () => undefined });
  const options = { dataset: tinyDataset(100), concurrency: 1, caseTimeoutMs: 10, maxRestarts: 0 };
  const codes = Object.values(failures(await runHarness({ url, ...options })));
  expect(codes.filter((code) => code === "timeout")).toHaveLength(20);
  expect(codes.filter((code) => code === "harness-down")).toHaveLength(82);
});

test("past the run's deadline nothing more is asked or seeded", async () => {
  const { url, heard } = await scriptedHarness({ run: () => sleep(100, FINE) });
  const transcript = await runHarness({ url, dataset, runTimeoutMs: 50 });
  expect(failures(transcript)).toMatchObject({ m1: "run-timeout", m2: "run-timeout" });
  expect(heard).not.toContain("wave 1");
});
