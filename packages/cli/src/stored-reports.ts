import { type Report, reportFormat } from "@tallyproof/composite";
import { InputError } from "@tallyproof/core";
import type { Context } from "./command.js";
import { findRuns } from "./files/find-runs.js";
import { isFolder } from "./files/list-folder.js";
import { readFormat } from "./files/read-input.js";
import { readRun } from "./files/read-run.js";
import type { RuleFlags, Scorer } from "./scorer.js";

async function rescore(folder: string, scorer: Scorer): Promise<Report> {
  const run = await readRun([folder], {}, scorer);
  if (!("ditto" in run)) return scorer.score(run.dataset, run.transcript, run.sources);
  throw new InputError(
    "USAGE",
    `${folder} holds Ditto's files. Pass that folder alone to \`tallyproof compare\`.`,
  );
}

/**
 * The reports of one harness. A run's folder, or each one in a folder, is scored afresh. A file is
 * a report, and is believed.
 */
export async function storedReports(
  path: string,
  flags: RuleFlags,
  scorer: Scorer,
  context: Context,
): Promise<Report[]> {
  if (!(await isFolder(path))) {
    const report = await readFormat(reportFormat, path);
    if (flags.ruleset === undefined) return [report];
    throw new InputError(
      "USAGE",
      `${path} is a report, which --ruleset cannot score again. Pass its run's folder.`,
    );
  }
  const folders = await findRuns(path, context);
  const reports: Report[] = [];
  for (const folder of folders) {
    reports.push(await rescore(folder, scorer));
    if (folders.length > 1) context.progress(`Scoring ${path}`, reports.length, folders.length);
  }
  return reports;
}
