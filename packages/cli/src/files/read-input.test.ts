import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/run-command.js";
import { readInput } from "./read-input.js";

test("a gzipped file reads like a plain one, and a cut-off one is named", async () => {
  const path = join(scratchFolder(), "a.json.gz");
  writeFileSync(path, gzipSync("{}"));
  expect(Buffer.from(await readInput(path)).toString()).toBe("{}");
  writeFileSync(path, gzipSync("{}").subarray(0, 12));
  await expect(readInput(path)).rejects.toThrow("a.json.gz is a cut-off or damaged gzip file");
});

test("a missing file and a folder are named", async () => {
  const folder = scratchFolder();
  await expect(readInput(join(folder, "none"))).rejects.toThrow("none: it does not exist");
  await expect(readInput(folder)).rejects.toThrow("it is a folder");
});
