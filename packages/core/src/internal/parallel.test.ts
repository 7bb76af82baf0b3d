import { setImmediate as turn } from "node:timers/promises";
import { expect, test } from "vitest";
import { eachInParallel } from "./parallel.js";

test("starts items in order, and never more than the bound at once", async () => {
  const started: number[] = [];
  let [running, most] = [0, 0];
  await eachInParallel([1, 2, 3, 4, 5], 2, async (item) => {
    started.push(item);
    most = Math.max(most, ++running);
    await turn();
    running--;
  });
  expect({ started, most }).toEqual({ started: [1, 2, 3, 4, 5], most: 2 });
});

test("after an error it starts no more, and waits for what is running", async () => {
  const ended: number[] = [];
  const work = eachInParallel([1, 2, 3], 2, async (item) => {
    if (item === 2) throw new Error("Broken.");
    await turn();
    ended.push(item);
  });
  await expect(work).rejects.toThrow("Broken.");
  expect(ended).toEqual([1]);
});
