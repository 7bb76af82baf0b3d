import { readFileSync } from "node:fs";
import { join } from "node:path";
import { datasetFormat, hashJson } from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";
import { expect, test } from "vitest";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { generateCommand } from "./generate.js";

const generate = (...args: string[]) => runCommand(generateCommand, ["generate", ...args]);

test("prints the dataset of a seed, size and version", async () => {
  const { json } = await generate("--seed", "007", "--size", "small", "--bench-version", "1");
  expect(json()).toEqual(generateDataset({ seed: "007", size: "small", generatorVersion: 1 }));
});

test("--out writes it, and prints its hash", async () => {
  const out = join(scratchFolder(), "new", "dataset.json");
  const { stdout } = await generate("--seed", "1", "--size", "small", "--out", out);
  expect(stdout).toContain(hashJson(datasetFormat.parse(readFileSync(out))));
});

test.each([
  [[], "--seed"],
  [["--seed", "1", "--size", "huge"], "small, medium, full"],
  [["--seed", "1", "--bench-version", "99"], "99"],
])("refuses %j", async (args, words) => {
  expect(await generate(...args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(words),
  });
});
