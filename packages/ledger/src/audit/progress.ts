import { emptyReading } from "../folder/read-folder.js";
import type { Reading } from "../folder/checkpoint.js";
import type { ChainFact } from "./check-chain.js";
import type { ScoreJob } from "./check-score.js";
import type { Remark } from "./report.js";

/** A score to check, with the index of its record. */
export interface IndexedJob extends ScoreJob {
  readonly index: number;
}

/** All that an audit knows of the records so far. It is plain data, so that it can be stored. */
export interface AuditProgress extends Reading {
  /** The hash of each record that it has read, in runs. */
  readonly hashes: { readonly first: number; readonly hashes: readonly string[] }[];
  /** What those records say of the chain, in runs. */
  readonly chainFacts: (readonly ChainFact[])[];
  /** Of decisions. An audit that has any of either is not stored, since a file may yet arrive. */
  readonly problems: Remark[];
  readonly notChecked: Remark[];
  /** Whether each is a problem depends on what is voided by the end. */
  readonly wrongScores: Remark[];
  /** Scores that could not be graded. They are tried again whenever the audit goes on. */
  readonly unsettled: { job: IndexedJob; remark: Remark; damaged: boolean }[];
  /** The hashes of the sources that were not at hand, one for each fingerprint. */
  readonly unseenSources: string[];
  rounds: number;
  scores: number;
  hiddenRuns: number;
  comparisons: number;
  /** The hash of the last checkpoint that was found true. */
  confirmedCheckpoint?: string;
}

/** An audit that has checked nothing yet. */
export function startAudit(reading: Reading = emptyReading()): AuditProgress {
  return {
    ...reading,
    hashes: [],
    chainFacts: [],
    problems: [],
    notChecked: [],
    wrongScores: [],
    unsettled: [],
    unseenSources: [],
    rounds: 0,
    scores: 0,
    hiddenRuns: 0,
    comparisons: 0,
  };
}

/** The hash of the record with this index, if the audit has read it or began at it. */
export function hashAt({ hashes, takenOnTrust }: AuditProgress, index: number): string | undefined {
  if (index === takenOnTrust?.length) return takenOnTrust.head;
  const run = hashes.findLast(({ first }) => first <= index);
  return run?.hashes[index - run.first];
}

/** The index of the record with this hash, or 0. */
export function indexOf({ hashes, takenOnTrust }: AuditProgress, hash: string): number {
  if (hash === takenOnTrust?.head) return takenOnTrust.length;
  const run = hashes.findLast((each) => each.hashes.includes(hash));
  return run ? run.first + run.hashes.indexOf(hash) : 0;
}
