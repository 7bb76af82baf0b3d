import type { SourceFile } from "@tallyproof/core";
import { type InputFile, readBytes } from "./input.js";
import { areOfTwoRuns, type RunFiles, sortRunFiles } from "./run-files.js";
import { JSON_FILE } from "./sources.js";

/** A run whose files may come one at a time. */
export interface HeldRun {
  readonly files: RunFiles;
  /** Its report took another's place, so it may be the first file of the next run. */
  readonly hasNewReport?: boolean;
}

/** Which of `files` are a run's, and why the others are not. */
export async function runAmong(
  files: readonly InputFile[],
): Promise<{ found: RunFiles; unused: string[] }> {
  const read: SourceFile[] = [];
  for (const file of files) read.push({ path: file.path, bytes: await readBytes(file) });
  const { run, others } = await sortRunFiles(read);
  const unused = others.map(({ path, message }) =>
    JSON_FILE.test(path) ? message : `${path} is no ledger, dataset, transcript or report.`,
  );
  return { found: run, unused };
}

/**
 * A second dataset or transcript begins another run, and so does a file that cannot belong with
 * those before it. `notes` names whatever that closes.
 */
export function joined(held: HeldRun, found: RunFiles): { run: HeldRun; notes: string[] } {
  const before = Object.values(held.files);
  const stranger = Object.values(found).find((file) =>
    before.some((each) => areOfTwoRuns(file, each)),
  );
  const second =
    (held.files.transcript && found.transcript) ?? (held.files.dataset && found.dataset);
  const opener = stranger ?? second;
  const { report } = held.files;
  const carried = held.hasNewReport && !stranger && report ? { report } : {};
  const files = { ...(opener ? carried : held.files), ...found };
  const hasNewReport = !opener && report !== undefined && found.report !== undefined;

  const closed = before.filter((file) => !Object.values(files).includes(file));
  const why = opener ? `${opener.path} is of another run` : "another report came";
  const note = `Closed the earlier ${closed.map(({ path }) => path).join(", ")}, since ${why}.`;
  return { run: { files, hasNewReport }, notes: closed.length > 0 ? [note] : [] };
}
