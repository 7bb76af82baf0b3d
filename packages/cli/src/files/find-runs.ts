import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@tallyproof/core";
import type { Context } from "../command.js";
import { isFolder, listFolder } from "./list-folder.js";

function holdsRun(folder: string): boolean {
  return existsSync(join(folder, "transcript.json"));
}

/** The runs at `path`: itself if it is a file or a run's folder, and else its folders of runs. */
export async function findRuns(path: string, context: Context): Promise<string[]> {
  if (!(await isFolder(path)) || holdsRun(path)) return [path];
  const runs: string[] = [];
  for (const member of await listFolder(path)) {
    if (holdsRun(member)) runs.push(member);
    else if (await isFolder(member)) context.note(`Left out ${member}: it has no transcript.json.`);
  }
  if (runs.length > 0) return runs;
  throw new InputError(
    "NO_RUNS",
    `${path} holds no run. Pass a folder that \`tallyproof run\` wrote, or a folder of those.`,
  );
}
