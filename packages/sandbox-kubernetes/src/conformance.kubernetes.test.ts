import { sandboxConformance } from "@tallyproof/sandbox/adapter";
import { afterAll, expect, test } from "vitest";
import { nodeImage } from "../../sandbox-docker/test/engine.js";
import { clusterContents, clusterSandbox, patiently, pushedImages } from "../test/cluster.js";

const suite = sandboxConformance(() => clusterSandbox(), { baseImage: nodeImage });
const imagesBefore = await pushedImages();
afterAll(suite.close);
for (const { name, run } of suite.checks) test(name, run);

test("nothing is left behind", async () => {
  await suite.close();
  await expect.poll(clusterContents, patiently).toEqual([]);
  expect(await pushedImages()).toEqual(imagesBefore);
});
