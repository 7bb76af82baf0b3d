import { canonicalJson } from "@tallyproof/core";
import type { SetWeightsPayload } from "@tallyproof/incentive";
import type { Legibility } from "@tallyproof/similarity";
import type { Block, ChainSnapshot } from "./chain.js";
import type { Policy } from "./policy.js";
import type { SignedScore, SubmissionClaim } from "./signed.js";

/** What only the subnet's owner may put on the ledger. */
export type Amendment =
  | { readonly action: "policy"; readonly policy: Policy }
  | { readonly action: "void"; readonly score: string; readonly reason: string }
  | { readonly action: "reinstate"; readonly submission: string; readonly reason: string }
  /** The ruling on a submission that is or was held. A later one replaces it. */
  | { readonly action: "release" | "reject"; readonly submission: string; readonly reason: string }
  /** Gives up the open round's unfinished work, so that it can close. The next takes it up. */
  | { readonly action: "abandon"; readonly round: number; readonly reason: string }
  /** The sealed asset of this hash is now in the public folder, with the evidence that it hid. */
  | { readonly action: "reveal"; readonly asset: string }
  /** `miner` is a hotkey, or a coldkey with all its hotkeys. */
  | { readonly action: "ban" | "unban"; readonly miner: string; readonly reason: string };

/** The text that the owner signs. It names the record before, so it fits at one place only. */
export function amendmentMessage(amendment: Amendment, previous: string): string {
  return `tallyproof/amendment/1:${canonicalJson({ amendment, previous })}`;
}

/** How validation and the build ended. `deferred` is our fault: it is tried again next round. */
export type BuildOutcome =
  | { readonly status: "built"; readonly imageDigest: string; readonly fingerprint: string }
  | {
      readonly status: "failed" | "deferred";
      readonly code: string;
      readonly message: string;
      /** Of a deferred submission, so that it can be the original of a copy meanwhile. */
      readonly fingerprint?: string;
    };

/** What one stage of the originality check found. */
export interface OriginalityFinding {
  readonly verdict: "passed" | "rejected";
  readonly reason: string;
  /** The earliest member of the cluster that it matched. */
  readonly duplicateOf?: string;
  /** The highest similarity that was logged against another owner's work. */
  readonly similarityToOthers?: number;
  /** The comparisons that the stage logs, most alike first. */
  readonly logged: readonly { readonly with: string; readonly similarity: number }[];
  /** From the first stage under round rules 2: how much of the submission could be read. */
  readonly legibility?: Pick<Legibility, "opaqueShare" | "opaqueBytes" | "ownTokens">;
}

/** Why a submission waits for the owner's ruling. */
export type HoldCause = "opaque" | "little-own-code" | "new-champion";

/** What the keeper found when it graded a score's evidence again, if it could. It is not signed. */
export interface Regrading {
  readonly confirmed?: true;
  /** How the evidence contradicts the score, which then counts for nothing. */
  readonly refuted?: string;
}

/** How an evaluation ended. Without a quorum it is tried again next round, never scored lower. */
export type Consensus =
  | { readonly outcome: "scored"; readonly score: number }
  | { readonly outcome: "screened-out"; readonly stage: string; readonly score: number }
  | { readonly outcome: "no-quorum"; readonly stage: string };

/** Names one stage of one evaluation. */
export interface StageRef {
  /** The round in which the evaluation began. */
  readonly round: number;
  readonly submission: string;
  readonly stage: string;
}

/** The content of each type of record. */
export interface RecordBodies {
  amendment: { readonly amendment: Amendment; readonly signature: string };
  /** The record's time is the submission's first-seen time, unless it has a commitment. */
  submission: {
    readonly claim: SubmissionClaim;
    readonly signature: string;
    /** The block in which the miner committed to it, if the policy dates submissions so. */
    readonly committed?: Block;
  };
  round: { readonly round: number; readonly chain: ChainSnapshot };
  build: { readonly submission: string; readonly outcome: BuildOutcome };
  /** Made again under a new starter kit. Null if the source is lost. */
  fingerprint: { readonly submission: string; readonly fingerprint: string | null };
  comparison: {
    readonly submission: string;
    readonly stage: "first" | "second";
    readonly finding: OriginalityFinding;
  };
  /** Every build is done, and this block, which is still to come, will give the seeds. */
  seal: {
    readonly seedBlock: number;
    /** A recent block to count from, if the round's own is over a day old. */
    readonly block?: Block;
  };
  /** This block shows that the awaited one came too early or too late. The rules name the next. */
  reseal: { readonly block: Block };
  seed: { readonly block: Block };
  assignment: StageRef & { readonly validators: readonly string[] };
  /** `to` is null when no validator is left. */
  reassignment: StageRef & {
    readonly from: string;
    readonly to: string | null;
    readonly cause: "deadline" | "conflict" | "voided";
  };
  score: SignedScore & Regrading;
  consensus: { readonly round: number; readonly submission: string; readonly consensus: Consensus };
  hold: { readonly submission: string; readonly cause: HoldCause };
  /** The keeper's clock had run ahead. This record's time is right, as the block shows. */
  clock: { readonly block: Block };
  /** Closes a round. `payload` is null when nobody is paid, or the burn's hotkey has no uid. */
  weights: {
    readonly round: number;
    readonly policyHash: string;
    readonly champion: string | null;
    readonly weights: Readonly<Record<string, number>>;
    readonly payload: SetWeightsPayload | null;
  };
}

/** A record's type and content, before it has a place in the chain. */
export type RecordBody<Type extends keyof RecordBodies = keyof RecordBodies> = {
  [Each in Type]: { readonly type: Each } & RecordBodies[Each];
}[Type];

/** A record's place in the chain. */
export interface RecordLink {
  readonly format: "tallyproof/ledger-record";
  /** The line of a record of version 2 may leave out what the round before has said. */
  readonly formatVersion: 1 | 2;
  /** Counts from 1. */
  readonly index: number;
  /** By the keeper's clock, and later than that of the record before, except in a `clock` record. */
  readonly time: string;
  /** The hash of the record before, or 64 zeros. */
  readonly previous: string;
  /** `hashJson` of all the other fields. */
  readonly hash: string;
}

/** One record of a ledger, whole. */
export type LedgerRecord<Type extends keyof RecordBodies = keyof RecordBodies> = RecordLink &
  RecordBody<Type>;

/** A record without its place in the chain. */
export function bodyOf(record: LedgerRecord): RecordBody {
  const { format, formatVersion, index, time, previous, hash, ...body } = record;
  return body;
}
