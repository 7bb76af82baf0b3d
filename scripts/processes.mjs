// Starts other programs for the root scripts. A failure ends the script with the same exit code.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const underPnpm = process.env.npm_config_user_agent?.startsWith("pnpm/") ?? false;

export function run(command, args, options = {}) {
  const { status, signal, error } = spawnSync(command, args, {
    cwd: root,
    stdio: "inherit",
    ...options,
  });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (signal) process.exit(128 + constants.signals[signal]);
  if (status !== 0) process.exit(status ?? 3);
}

/** Runs the pinned pnpm. It speaks on stderr, so that `npm start -s -- ARGS --json` pipes cleanly. */
export function pnpm(args, env = {}) {
  const options = {
    stdio: [0, 2, 2],
    shell: process.platform === "win32",
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", ...env },
  };
  if (underPnpm) return run("pnpm", args, options);
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  run("npm", ["exec", "--yes", "--prefer-offline", "--", packageManager, ...args], options);
}
