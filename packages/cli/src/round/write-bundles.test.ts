import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/run-command.js";
import { writeBundles } from "./write-bundles.js";

test("a huge transcript gets a file of its own, and no score is lost", async () => {
  const scores = ["a", "b", "huge".repeat(10), "c"].map((evidence) => ({ evidence }));
  const files = await writeBundles(join(scratchFolder(), "share.json"), { scores }, 10);
  expect(files.map((file) => basename(file))).toEqual([
    "share.json",
    "share-2.json",
    "share-3.json",
  ]);
  expect(files.map((file) => JSON.parse(readFileSync(file, "utf8")).scores)).toEqual([
    scores.slice(0, 2),
    [scores[2]],
    [scores[3]],
  ]);
});
