import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/run-command.js";
import { prepareFolder, writeTogether } from "./write-together.js";

test("a write that fails halfway leaves the old files, and no draft", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "a"), "old");
  const unwritable = undefined as unknown as string;
  const write = writeTogether(folder, [
    ["a", "new"],
    ["b", unwritable],
  ]);

  await expect(write).rejects.toMatchObject({ code: "DISK_FAILED" });
  expect(readdirSync(folder)).toEqual(["a"]);
  expect(readFileSync(join(folder, "a"), "utf8")).toBe("old");
});

test("a folder in a file's place is found beforehand", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "report.json"));
  await expect(prepareFolder(folder, ["report.json"])).rejects.toThrow("it is a folder");
});
