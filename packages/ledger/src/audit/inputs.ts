import type { SourceFile } from "@tallyproof/core";
import type { ChainFile } from "../records/chain.js";
import type { ScoreCheck, ScoreJob, ScoreSources } from "./check-score.js";

/** What an audit is given. Each optional part turns something taken on trust into a check. */
export interface AuditInputs extends ScoreSources {
  /** The text or bytes of `ledger.jsonl`, and of any further segments joined to it. */
  readonly ledger: string | Uint8Array;
  /** A record's hash from a source that the auditor trusts. It pins all records up to that one. */
  readonly head?: string;
  /** The time by the auditor's clock, to tell whether a reveal is overdue. Default: the last record's. */
  readonly now?: string;
  /** The auditor's own exports from the chain. */
  readonly chain?: readonly ChainFile[];
  /** Finds a submission's files by their hash, so that its fingerprint can be made again. */
  readonly readSource?: (sourceHash: string) => Promise<readonly SourceFile[] | undefined>;
  /** Does `checkScore` for each job, in any way that it likes. Default: one after another. */
  readonly checkScores?: (jobs: readonly ScoreJob[]) => Promise<readonly ScoreCheck[]>;
}

/** The same without the records. */
export type AuditMeans = Omit<AuditInputs, "ledger">;
