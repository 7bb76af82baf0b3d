import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { encodeText, type SourceFile } from "@tallyproof/core";
import type { Source } from "./disguises.js";

/** A real source file. */
export interface CorpusFile extends Source {
  readonly path: string;
}

/** Hand-written Python, JavaScript and Rust files of 20 to 150 KB, one of each name, by path. */
export function readCorpus(folders: readonly string[]): CorpusFile[] {
  const byName = new Map<string, CorpusFile>();
  for (const path of folders.flatMap(pathsUnder)) {
    const extension = extname(path).slice(1);
    if (extension !== "py" && extension !== "js" && extension !== "rs") continue;
    // `a.js` and `a.esm.js` are builds of one source, and would pass for unrelated files.
    const name = basename(path).replace(/\..*/, `.${extension}`);
    if (byName.has(name)) continue;
    const text = readFileSync(path, "utf8");
    if (text.length < 20_000 || text.length > 150_000 || !looksHandWritten(text)) continue;
    byName.set(name, { path, extension, text });
  }
  return [...byName.values()];
}

/** Leaves out minified files and tables of data. */
function looksHandWritten(text: string): boolean {
  const functions = text.match(/\b(?:def|function|fn) /g)?.length ?? 0;
  return functions >= 10 && text.length / text.split("\n").length < 80;
}

/** Every plain file under a folder. Links are not followed. */
export function pathsUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return pathsUnder(path);
      return entry.isFile() ? [path] : [];
    })
    .sort();
}

export function submissionOf(...sources: readonly Source[]): SourceFile[] {
  return sources.map(({ extension, text }, index) => ({
    path: `file${index}.${extension}`,
    bytes: encodeText(text),
  }));
}
