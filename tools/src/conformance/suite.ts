import { messageOf } from "@tallyproof/core/internal";
import type { DataFolder } from "../data-folder.js";

/** What a suite measured on one file. */
export interface SuiteResult {
  /** Printed under the file's path, such as `{ passed, total }`. */
  readonly figures: Readonly<Record<string, number>>;
  /** What differed from an exact answer. Any entry fails the command. */
  readonly mismatches?: readonly string[];
}

/** One kind of reference file. Each module in `suites/` exports a list of these as its default. */
export interface Suite {
  /** The paths under the data folder that it reads. Absent ones are skipped. */
  paths(data: DataFolder): readonly string[];
  run(data: DataFolder, path: string): SuiteResult | Promise<SuiteResult>;
}

/** Checks each vector. `mismatchOf` says what differs, or nothing; throwing is a mismatch too. */
export function checkVectors<Vector>(
  vectors: readonly Vector[],
  mismatchOf: (vector: Vector) => string | undefined,
): SuiteResult {
  const mismatches = vectors.flatMap((vector, index) => {
    try {
      const mismatch = mismatchOf(vector);
      return mismatch === undefined ? [] : [`vector ${index}: ${mismatch}`];
    } catch (error) {
      return [`vector ${index} threw: ${messageOf(error)}`];
    }
  });
  const total = vectors.length;
  return { figures: { passed: total - mismatches.length, total }, mismatches };
}
