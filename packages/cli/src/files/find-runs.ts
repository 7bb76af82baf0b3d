import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@tallyproof/core";
import { compareText } from "@tallyproof/core/internal";
import { fileError } from "@tallyproof/sandbox/internal";
import type { Context } from "../command.js";
import { isFolder } from "./read-run.js";

function holdsRun(folder: string): boolean {
  return existsSync(join(folder, "transcript.json"));
}

/** The runs at `path`: itself if it is a file or a run's folder, and else its folders of runs. */
export async function findRuns(path: string, context: Context): Promise<string[]> {
  if (!(await isFolder(path)) || holdsRun(path)) return [path];
  const names = await readdir(path).catch((cause: unknown) => {
    throw fileError("read", path, cause);
  });
  const runs: string[] = [];
  for (const name of names.filter((each) => !each.startsWith(".")).sort(compareText)) {
    const member = join(path, name);
    if (holdsRun(member)) runs.push(member);
    else if (await isFolder(member)) context.note(`Left out ${member}: it has no transcript.json.`);
  }
  if (runs.length > 0) return runs;
  throw new InputError(
    "NO_RUNS",
    `${path} holds no run. Pass a folder that \`tallyproof run\` wrote, or a folder of those.`,
  );
}
