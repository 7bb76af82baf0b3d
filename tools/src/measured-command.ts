import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "./repository.js";

/** What one run of the command printed and used, with its worker threads. */
export interface Usage {
  readonly stdout: string;
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly megabytes: number;
}

const REPORT_USAGE = `import { writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  writeSync(3, JSON.stringify({ seconds: process.uptime(), cpuSeconds, megabytes: maxRSS / 1024 }));
});`;

/** Runs `tallyproof ARGS` as a fresh process in `folder`, where it also keeps its cache. */
export function measureCommand(folder: string, args: readonly string[]): Usage {
  const preload = `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const cli = join(ROOT, "packages/cli/bin/tallyproof.js");
  const { status, output } = spawnSync(process.execPath, ["--import", preload, cli, ...args], {
    cwd: folder,
    env: { ...process.env, TALLYPROOF_CACHE: "cache" },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const [, stdout, stderr, usage] = output.map((text) => text ?? "");
  if (status !== 0) throw new Error(`tallyproof ${args.join(" ")} failed: ${stdout}${stderr}`);
  return { ...(JSON.parse(usage ?? "") as Usage), stdout: stdout ?? "" };
}

export function usageText({ seconds, cpuSeconds, megabytes }: Usage): string {
  return `${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU, ${Math.round(megabytes)} MB`;
}
