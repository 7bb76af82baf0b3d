import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { gatewayClient } from "../test/gateway-client.js";
import { completion, standInUpstream } from "../test/stand-in-upstream.js";

const prices = { prompt: 100, output: 400 };

test("counts tokens and cost", async () => {
  const { gateway, chat } = await gatewayClient({
    upstream: (await standInUpstream()).url,
    prices,
  });
  await chat();
  await chat();
  // (20 × 100 + 10 × 400) / 1,000,000
  const usage = { requests: 2, promptTokens: 20, outputTokens: 10, costUsd: 0.006 };
  expect(await gateway.close()).toEqual({
    usage: { model: "qwen/qwen3-32b", ...usage },
    refusals: {},
  });
});

test("estimates the tokens of an upstream that counts none", async () => {
  const upstream = await standInUpstream(() => ({ ...completion(), usage: { cost: 0.25 } }));
  const { gateway, chat } = await gatewayClient({ upstream: upstream.url });
  await chat();
  // {"content":"OK"} is 16 bytes.
  expect((await gateway.close()).usage).toMatchObject({ outputTokens: 4, costUsd: 0.25 });
});

// Each answer is 15 tokens and $0.003, so the third is the one that crosses each budget.
test.each([{ tokens: 40 }, { requests: 3 }, { costUsd: 0.008 }])(
  "thirty requests at once overrun %j by less than one",
  async (budget) => {
    const upstream = await standInUpstream(() => sleep(10, completion()));
    const { gateway, chat } = await gatewayClient({ upstream: upstream.url, budget, prices });
    await Promise.all(Array.from({ length: 30 }, () => chat()));
    const record = await gateway.close();

    expect(upstream.requests).toHaveLength(3);
    expect(record.refusals).toEqual({ "budget-spent": 27 });
    expect(record.outage).toBeUndefined();
  },
);

test("requests beyond the concurrency wait their turn", async () => {
  let [active, most] = [0, 0];
  const upstream = await standInUpstream(async () => {
    most = Math.max(most, ++active);
    await sleep(20);
    active--;
    return completion();
  });
  const { chat } = await gatewayClient({ upstream: upstream.url, concurrency: 2 });
  const responses = await Promise.all(Array.from({ length: 6 }, () => chat()));
  expect(responses.every((response) => response.ok)).toBe(true);
  expect(most).toBeLessThanOrEqual(2);
});
