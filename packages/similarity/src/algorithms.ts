import { InputError } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";

/** The algorithm of a call that names none: that of the first release. */
export const ALGORITHM_VERSION = 1;

/** The algorithm of new policies and of the `similarity` command. */
export const NEWEST_ALGORITHM_VERSION = 2;

/** How algorithms differ. Whatever would change a fingerprint or a score makes a new one. */
export interface Algorithm {
  readonly version: number;
  /** Whether it opens archives, encodings and notebooks, and measures what stays shut. */
  readonly looksInside: boolean;
  /** The size, in features, at which long views count as much as phrases. About 15 lines. */
  readonly shortProgram: number;
  /** The share of a long program that must match to score 0.7. */
  readonly longOverlap: number;
  /** The same for the shortest programs. */
  readonly shortOverlap: number;
}

const ALGORITHMS: readonly Algorithm[] = [
  { version: 1, looksInside: false, shortProgram: 300, longOverlap: 0.48, shortOverlap: 0.48 },
  { version: 2, looksInside: true, shortProgram: 350, longOverlap: 0.44, shortOverlap: 0.9 },
];

/** Names an algorithm. */
export interface AlgorithmOptions {
  /** 1 or 2. Default 1, so that older programs keep their results. New ones should pass 2. */
  readonly algorithmVersion?: number;
}

export function algorithmOf(version: number = ALGORITHM_VERSION): Algorithm {
  checkNumber("algorithmVersion", version, { min: 1, integer: true });
  const algorithm = ALGORITHMS.find((known) => known.version === version);
  if (algorithm) return algorithm;
  throw new InputError(
    "ALGORITHM_MISMATCH",
    `This release has no similarity algorithmVersion ${version}. Use 1 or 2, or a release that has it.`,
  );
}
