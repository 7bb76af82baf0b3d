import type { RunSize } from "@tallyproof/core";
import { facts } from "../terminal/table.js";

/** What `generate --out` wrote. */
export interface GeneratedFile {
  readonly file: string;
  readonly seed: string;
  readonly size: RunSize;
  readonly generatorVersion: number;
  readonly datasetHash: string;
  readonly toolCases: number;
  readonly memoryCases: number;
  readonly pairs: number;
}

export function generatedView(written: GeneratedFile): string {
  return facts([
    ["Wrote", written.file],
    ["Seed", written.seed],
    ["Dataset", `${written.size}, generator version ${written.generatorVersion}`],
    ["Cases", `${written.toolCases} tool, ${written.memoryCases} memory`],
    ["Haystack", `${written.pairs} conversation pairs`],
    ["Hash", written.datasetHash],
  ]);
}
