import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { nodeImage } from "../test/engine.js";

test("the README's example runs on the built packages", () => {
  const cwd = mkdtempSync(join(tmpdir(), "readme-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(new URL("../..", import.meta.url), join(cwd, "node_modules/@tallyproof"));
  writeFileSync(join(cwd, "Dockerfile"), `FROM ${nodeImage}\nCMD grep -q "2 + 2"`);
  execFileSync("tar", ["-czf", "my-agent.tar.gz", "Dockerfile"], { cwd });

  const readme = readFileSync(new URL("../README.md", import.meta.url), "utf8");
  const input = /```ts\n(.*?)```/s.exec(readme)?.[1];
  const printed = execFileSync(process.execPath, ["--input-type=module"], { cwd, input });
  expect(String(printed)).toBe("It ran to the end.\n");
});
