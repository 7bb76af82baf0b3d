import { expect, test } from "vitest";
import { gatewayClient } from "../test/gateway-client.js";
import { json, post } from "../test/serve.js";
import { completion, standInUpstream, type UpstreamBody } from "../test/stand-in-upstream.js";

const isCrafted = (body: UpstreamBody): boolean => body.messages?.[0]?.content === "crafted";

test.each([400, 403, 404, 429, 500])(
  "a %i that only the submission's request draws is its own fault",
  async (status) => {
    const upstream = await standInUpstream((body, response) =>
      isCrafted(body) ? json(response, status, { error: "No" }) : completion(),
    );
    const { gateway, chat } = await gatewayClient({ upstream: upstream.url });
    expect((await chat("crafted")).status).toBe(400);
    expect((await chat()).status).toBe(200);
    const record = await gateway.close();
    expect(record.refusals).toEqual({ "request-refused": 1 });
    expect(record.outage).toBeUndefined();
  },
);

test.each([400, 401, 429, 500])("a %i to every request is our fault", async (status) => {
  const upstream = await standInUpstream((_, response) =>
    json(response, status, { error: { message: "Bad key sk-real" } }),
  );
  const { gateway, chat } = await gatewayClient({ upstream: upstream.url, apiKey: "sk-real" });
  const response = await chat();
  const record = await gateway.close();

  expect(response.status).toBe(503);
  expect(gateway.outage.reason).toMatchObject({ code: "UPSTREAM_DOWN" });
  expect(record.outage).toMatchObject({ owner: "infrastructure", code: "upstream-down" });
  expect(JSON.stringify([record, await response.text()])).not.toContain("sk-real");
});

test("a short outage is bridged, and costs nobody anything", async () => {
  let failures = 3;
  const upstream = await standInUpstream((_, response) =>
    failures-- > 0 ? json(response, 502, {}) : completion(),
  );
  const { gateway, chat } = await gatewayClient({ upstream: upstream.url, patienceMs: 4000 });
  expect((await chat()).status).toBe(200);
  const { usage, outage } = await gateway.close();
  expect([usage.requests, usage.promptTokens, outage]).toEqual([1, 10, undefined]);
});

test("hanging up on a working upstream is charged in full, and is no outage", async () => {
  const caller = new AbortController();
  const upstream = await standInUpstream((body) =>
    isCrafted(body) ? caller.abort() : completion(),
  );
  const { gateway, chat } = await gatewayClient({ upstream: upstream.url });
  await expect(chat("crafted", { max_tokens: 700 }, caller.signal)).rejects.toThrow();
  const { usage, outage } = await gateway.close();
  expect([usage.outputTokens, outage]).toEqual([700, undefined]);
});

test("a hung upstream is our fault even if the submission gave up first", async () => {
  const caller = new AbortController();
  const upstream = await standInUpstream(() => caller.abort());
  const { gateway, chat } = await gatewayClient({ upstream: upstream.url, timeoutMs: 500 });
  await expect(chat("Hello", {}, caller.signal)).rejects.toThrow();
  expect((await gateway.close()).outage?.message).toContain("no reply within 0.5 s");
});

test.each([429, 500])("walking away during a passing %i does not void the run", async (status) => {
  const caller = new AbortController();
  let failures = 3;
  const upstream = await standInUpstream((_, response) => {
    caller.abort();
    return failures-- > 0 ? json(response, status, {}) : completion();
  });
  const { gateway, chat } = await gatewayClient({ upstream: upstream.url, patienceMs: 4000 });
  await chat("Hello", {}, caller.signal).catch(() => undefined);
  expect((await gateway.close()).outage).toBeUndefined();
  expect(failures).toBeLessThan(0);
});

test.each([
  [undefined, "upstream-down"],
  [false, undefined],
  [{ model: "promised" }, "upstream-down"],
])("missing embeddings are an outage unless none are served: %j", async (embeddings, code) => {
  const upstream = await standInUpstream(({ input }, response) =>
    input ? json(response, 404, {}) : completion(),
  );
  const { gateway } = await gatewayClient({ upstream: upstream.url, embeddings });
  await post(`${gateway.url}/api/embed`, { input: ["a"] });
  expect((await gateway.close()).outage?.code).toBe(code);
});
