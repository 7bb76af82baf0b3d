import type { SourceFile } from "@tallyproof/core";
import { algorithmOf, NEWEST_ALGORITHM_VERSION } from "./algorithms.js";
import { checkFiles } from "./arguments.js";
import { readFiles } from "./read-files.js";

/**
 * What the newest algorithm finds inside a submission's files, under the paths that matched regions
 * give it. Each `!` is one layer: `run.py!base64!gzip`, `agent.zip!main.py`, `a.ipynb!code.py`.
 *
 * @throws {@link InputError} `TOO_LARGE` or `TOO_MANY_TOKENS`.
 */
export function decodedFiles(files: readonly SourceFile[]): SourceFile[] {
  const found = new Map<string, SourceFile>();
  readFiles(
    checkFiles("files", files),
    { algorithm: algorithmOf(NEWEST_ALGORITHM_VERSION) },
    (tokens, file) => {
      if (tokens.count > 0) found.set(file.path, file);
    },
  );
  for (const { path } of files) found.delete(path);
  return [...found.values()];
}
