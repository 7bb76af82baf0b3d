import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { completion, standInUpstream } from "../../../gateway/test/stand-in-upstream.js";
import { nodeImage, taskImage } from "../../../sandbox-docker/test/engine.js";
import {
  clusterContents,
  clusterSettings,
  evictSubmissions,
  patiently,
} from "../../../sandbox-kubernetes/test/cluster.js";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { example, run } from "../../test/run-harness.js";
import { tasksCommand } from "./tasks.js";

// An emulated pod takes half a minute to start, and far longer on a busy machine.
vi.setConfig({ testTimeout: 1_800_000 });

function saved(content: object): string {
  const path = join(scratchFolder(), "settings.json");
  writeFileSync(path, JSON.stringify(content));
  return path;
}

const onCluster = (baseImage: string) => [
  ...["--sandbox", "kubernetes", "--cluster", saved(clusterSettings)],
  ...["--build-arg", baseImage],
];

test("the example harness gets the composite that it gets locally", async () => {
  const harness = ["--submission", example("memory-harness")];
  const local = (await run([...harness, "--sandbox", "local"])).json();
  const inPod = (await run([...harness, ...onCluster(`NODE_IMAGE=${nodeImage}`)])).json();
  expect(local.composite).toBeGreaterThan(0);
  expect([inPod.composite, inPod.cases]).toEqual([local.composite, local.cases]);
});

test("a pod that is evicted in mid-run costs the miner nothing", async () => {
  const folder = scratchFolder();
  const fixture = "../../../runner/test/fixtures/fragile-harness/server.mjs";
  cpSync(new URL(fixture, import.meta.url), join(folder, "server.mjs"));
  const command = 'CMD ["node", "/server.mjs", "crash", "platform"]';
  writeFileSync(join(folder, "Dockerfile"), `ARG BASE\nFROM $BASE\nCOPY server.mjs /\n${command}`);
  const upstream = await standInUpstream(async () => {
    if (upstream.requests.length === 12) {
      await evictSubmissions();
      await expect.poll(clusterContents, patiently).toEqual([expect.stringMatching(/^job/)]);
    }
    return completion();
  });
  const args = ["--submission", folder, "--upstream", upstream.url];
  const result = await run([...args, ...onCluster(`BASE=${nodeImage}`)]);
  expect(result.stderr).toMatch(/took a pod away.*Starting again \(2 of/);
  expect(result.json().telemetry.failedCases).toBe(0);
});

test("an agent's patch is graded", async () => {
  const stages = saved([{ name: "final", problems: 1, validators: 1 }]);
  const args = ["tasks", "run", example("patch-tasks/tasks"), "--task", "split-bill", "--json"];
  const agent = ["--agent", example("patch-tasks/agents/solves-all"), "--stages", stages];
  const cluster = onCluster(`TASK_IMAGE=${await taskImage()}`);
  const result = await runCommand(tasksCommand, [...args, ...agent, ...cluster]);
  expect(result.json()).toMatchObject({ agents: [{ status: "scored", score: 1 }] });
});

test("nothing is left behind", () => expect.poll(clusterContents, patiently).toEqual([]));
