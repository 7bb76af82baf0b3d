import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { CliCommand } from "../src/command.js";
import { main } from "../src/main.js";

/** Runs `tallyproof ARGS` in this process with only the given commands. Use absolute paths. */
export async function runCommand(
  commands: CliCommand | readonly CliCommand[],
  args: readonly string[],
  { env = process.env, interrupt = new AbortController().signal } = {},
) {
  let stdout = "";
  let stderr = "";
  const code = await main(args, [commands].flat(), {
    env,
    interactive: false,
    out: (text) => (stdout += text),
    err: (text) => (stderr += text),
    onInterrupt: (handler) => interrupt.addEventListener("abort", handler),
  });
  return { code, stdout, stderr, json: () => JSON.parse(stdout) };
}

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tallyproof-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
