import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError, type SourceFile } from "@tallyproof/core";
import { LEDGER_FILE } from "@tallyproof/ledger";
import { readSubmission } from "@tallyproof/sandbox";
import { openLedgerFolder } from "@tallyproof/validator";
import type { NamedSource, PageContent } from "@tallyproof/viewer";
import { isUrl } from "../files/ledger-folder.js";
import { isFolder, listFolder } from "../files/list-folder.js";
import { readInput } from "../files/read-input.js";

/** Nothing else in a run's folder goes into a page, which is made to be passed on. */
const RUN_FILE = /^(dataset|artifact|transcript|report)\.json(\.gz)?$/;

function isLedger(path: string): boolean {
  return isUrl(path) || path.endsWith(".jsonl") || existsSync(join(path, LEDGER_FILE));
}

async function runFilesAt(path: string): Promise<string[]> {
  if (!(await isFolder(path))) return [path];
  const files = (await listFolder(path)).filter((file) => RUN_FILE.test(basename(file)));
  if (files.length > 0) return files;
  const message = `${path} has neither ${LEDGER_FILE} nor transcript.json. Pass a ledger's public folder, a run's folder, or a run's files.`;
  throw new InputError("BAD_PATH", message);
}

/** The ledger or the run that the user named. */
export async function readResults(paths: readonly string[]): Promise<PageContent> {
  const location = paths.find(isLedger);
  if (location !== undefined) {
    if (paths.length > 1) throw new InputError("USAGE", `${location} is a ledger. Pass it alone.`);
    return { ledgerFolder: await openLedgerFolder(location) };
  }
  const run: SourceFile[] = [];
  for (const path of (await Promise.all(paths.map(runFilesAt))).flat()) {
    run.push({ path, bytes: await readInput(path) });
  }
  return run.length > 0 ? { run } : {};
}

/** A submission under its own name, which gives away nothing of the folders above it. */
export async function readNamedSource(path: string): Promise<NamedSource> {
  return { name: basename(resolve(path)), files: (await readSubmission(path)).files };
}
