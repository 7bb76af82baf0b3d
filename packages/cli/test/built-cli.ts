import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../bin/tallyproof.js", import.meta.url));

/** Starts the built `tallyproof` in a folder. `hoursAhead` sets its clock forward. */
export function startCli(cwd: string, args: readonly string[], { hoursAhead = 0 } = {}) {
  const clock = `const { now } = Date; Date.now = () => now() + ${hoursAhead * 3_600_000};`;
  const preload = hoursAhead === 0 ? [] : ["--import", `data:text/javascript,${clock}`];
  return spawn(process.execPath, [...preload, BIN, ...args], { cwd });
}

/** Runs the built `tallyproof` in a folder, as a user would. */
export async function builtCli(...parameters: Parameters<typeof startCli>) {
  const child = startCli(...parameters);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code, stdout, stderr, json: () => JSON.parse(stdout) };
}
