import type { SourceFile } from "@tallyproof/core";
import { readSubmission } from "@tallyproof/sandbox";

/** The files of each folder, archive or single file. */
export function readSources(paths: readonly string[]): Promise<(readonly SourceFile[])[]> {
  return Promise.all(paths.map(async (path) => (await readSubmission(path)).files));
}
