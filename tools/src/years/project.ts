import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../repository.js";

/** The plug-in that grades these projects' ledgers. */
export const YEARS_PLUGIN = join(ROOT, "tools/dist/years/plugin.js");

/** A keeper's project with this many hourly rounds. It is made once, and kept for later runs. */
export function projectAfter(rounds: number): string {
  const root = process.env.TALLYPROOF_BENCH_FOLDER ?? join(tmpdir(), "tallyproof-bench");
  const folder = join(root, `${rounds}-rounds`);
  if (existsSync(join(folder, "tallyproof.config.jsonc"))) return folder;
  console.error(`Playing ${rounds} rounds into ${folder}. It goes on from there if it is stopped.`);
  const args = [join(ROOT, "tools/dist/years/grow.js"), folder, `${rounds}`];
  const { status } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error("The ledger could not be made.");
  return folder;
}
