import { execFile, type ExecFileOptions } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { ROOT } from "../src/repository.js";

/** Runs a program and gives its stdout. A failure's message holds all that it printed. */
export function run(
  program: string,
  args: readonly string[],
  options: ExecFileOptions = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { maxBuffer: 1 << 26, ...options }, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${String(stdout)}`));
      else resolve(String(stdout));
    });
  });
}

/** Runs the checkout's built command in a folder. */
export function tallyproof(cwd: string, ...args: string[]): Promise<string> {
  return run(process.execPath, [join(ROOT, "packages/cli/bin/tallyproof.js"), ...args], { cwd });
}

/** A folder outside the checkout, removed after the tests of the file. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "tallyproof-tools-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
