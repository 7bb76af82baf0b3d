import { readFileSync } from "node:fs";
import { InfrastructureError, type SourceFile } from "@tallyproof/core";
import { pathsUnder } from "./corpus.js";

export const FILE_BYTES = 50_000;

/** Real code that every checkout has: the installed dependencies, cut into pieces of 50 KB. */
export function installedCode(count: number): SourceFile[] {
  const pieces: SourceFile[] = [];
  let rest = Buffer.alloc(0);
  for (const path of pathsUnder("node_modules").filter((name) => /\.[cm]?[jt]s$/.test(name))) {
    rest = Buffer.concat([rest, readFileSync(path)]);
    for (; rest.length >= FILE_BYTES; rest = rest.subarray(FILE_BYTES)) {
      pieces.push({ path: `${pieces.length}.js`, bytes: rest.subarray(0, FILE_BYTES) });
    }
  }
  if (pieces.length < count) {
    throw new InfrastructureError("NO_CORPUS", "node_modules is too small. Run from the root.");
  }
  // Evenly spaced, so that no one package makes up the sample.
  const step = pieces.length / count;
  return Array.from({ length: count }, (_, index) => pieces[Math.floor(index * step)] ?? []).flat();
}
