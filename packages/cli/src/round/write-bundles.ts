import { canonicalJson } from "@tallyproof/core";
import { type Bundle, type BundledScore, bundleOf } from "@tallyproof/ledger";
import { writeOutput } from "../files/write-output.js";

const PART_LENGTH = 33_554_432;

/**
 * Writes a bundle to `path`, or in parts beside it if it is large, and returns the files. Otherwise
 * a few miners' huge transcripts would make a file that nobody can read, and sink all its scores.
 */
export async function writeBundles(
  path: string,
  { scores }: Bundle,
  partLength = PART_LENGTH,
): Promise<string[]> {
  const parts: BundledScore[][] = [];
  let length = Infinity;
  for (const score of scores) {
    if (length + score.evidence.length > partLength) {
      parts.push([]);
      length = 0;
    }
    parts.at(-1)?.push(score);
    length += score.evidence.length;
  }

  const files: string[] = [];
  for (const [index, part] of parts.entries()) {
    const file = index === 0 ? path : path.replace(/(\.json)?$/, `-${index + 1}$1`);
    await writeOutput(file, `${canonicalJson(bundleOf(part))}\n`);
    files.push(file);
  }
  return files;
}
