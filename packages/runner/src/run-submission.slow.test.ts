import { readFileSync } from "node:fs";
import { encodeText, InfrastructureError } from "@tallyproof/core";
import { localSandbox, type Sandbox } from "@tallyproof/sandbox";
import { expect, onTestFinished, test } from "vitest";
import { failures, tinyDataset } from "../test/harness-kit.js";
import { standInUpstream } from "../../gateway/test/stand-in-upstream.js";
import { type RunEvent, runSubmission } from "./index.js";

const server = readFileSync(
  new URL("../test/fixtures/fragile-harness/server.mjs", import.meta.url),
);

async function fragileHarness(poison: string, provider = "none") {
  const sandbox = localSandbox();
  onTestFinished(() => sandbox.close());
  const command = [process.execPath, "server.mjs", poison, provider];
  const built = await sandbox.build([
    { path: "server.mjs", bytes: server },
    { path: "tallyproof.json", bytes: encodeText(JSON.stringify({ command })) },
  ]);
  if (!built.ok) throw new Error(built.fault.message);
  return { sandbox, image: built.image, dataset: tinyDataset(6) };
}

test("a crash costs only the case that caused it, and the memory is seeded again", async () => {
  const events: RunEvent[] = [];
  const onEvent = (event: RunEvent) => events.push(event);
  const transcript = await runSubmission({ ...(await fragileHarness("ask t3")), onEvent });

  expect(failures(transcript)).toEqual({ t3: "crash" });
  expect(transcript.cases.at(-1)?.response?.text).toBe("wave 0,colleague,wave 1,wave 2");
  expect(events[0]).toMatchObject({ type: "down", logs: "Poisoned\n" });
});

test("with no restarts left, the remaining cases fail unasked", async () => {
  const transcript = await runSubmission({ ...(await fragileHarness("ask m1")), maxRestarts: 0 });
  expect(failures(transcript)).toEqual({ m1: "crash", m2: "harness-down" });
});

test("a crash in /seed costs the cases that need memory", async () => {
  const transcript = await runSubmission(await fragileHarness("wave 0"));
  expect(failures(transcript)).toEqual({ m1: "seed-failed", m2: "seed-failed" });
});

test.each(["platform", "chutes"])(
  "a harness that knows only %s reaches the model",
  async (name) => {
    const gateway = { upstream: (await standInUpstream()).url, budget: { requests: 7 } };
    const transcript = await runSubmission({ ...(await fragileHarness("none", name)), gateway });
    // The probe and eight cases make nine requests.
    expect(transcript.modelUsage).toMatchObject({ requests: 7, promptTokens: 70 });
    expect(transcript.modelRefusals).toEqual({ "budget-spent": 2 });
  },
);

test("a sandbox that breaks once costs the submission nothing", async () => {
  const options = await fragileHarness("none");
  let starts = 0;
  const sandbox: Sandbox = {
    ...options.sandbox,
    async start(...args) {
      const service = await options.sandbox.start(...args);
      if (starts++ > 0) return service;
      await service.stop();
      return { ...service, fault: () => Promise.reject(new InfrastructureError("DOWN", "Down.")) };
    },
  };
  expect(failures(await runSubmission({ ...options, sandbox }))).toEqual({});
  expect(starts).toBe(2);
});
