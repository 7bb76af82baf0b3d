import { InputError, parseTime } from "@tallyproof/core";
import { HOUR } from "@tallyproof/core/internal";
import type { CrownChallenge } from "@tallyproof/incentive";
import type { Block, ChainSnapshot } from "../records/chain.js";
import { NO_RECORD } from "../records/log.js";
import type { Policy, PolicyStage } from "../records/policy.js";
import type {
  BuildOutcome,
  Consensus,
  OriginalityFinding,
  HoldCause,
  RecordBodies,
} from "../records/record.js";
import type { ScoreClaim, SubmissionClaim } from "../records/signed.js";

/** A policy that is on the ledger. */
export interface RecordedPolicy extends Policy {
  readonly hash: string;
  /** Equal for policies whose scores are comparable. */
  readonly scale: string;
}

/** A submission and all that has happened to it. */
export interface RecordedSubmission extends SubmissionClaim {
  readonly id: string;
  /** The index of its record, which orders submissions. */
  readonly index: number;
  firstSeen: string;
  /** The number of the block whose commitment gave `firstSeen`. */
  readonly committed?: number;
  /** The hotkey that is paid for it: the one that signed it, or what that was swapped for. */
  payee: string;
  /** The payee's coldkey, from its first round on; until then, the hotkey. */
  owner: string;
  /** Its keys before each swap, and the round that saw the swap. */
  readonly formerly: { readonly until: number; readonly payee: string; readonly owner: string }[];
  /** The stored fingerprint, and the kit and algorithm with which it was made. */
  fingerprint?: {
    readonly hash: string;
    readonly kit: string | null;
    readonly algorithmVersion?: number;
  };
  readonly findings: { first?: OriginalityFinding; second?: OriginalityFinding };
  /** The owner has ruled that it is no copy. */
  reinstated: boolean;
  hold?: Hold;
  /** The owner's last word on the hold. */
  ruling?: { readonly action: "release" | "reject"; readonly reason: string };
  /** It was barred or absent when an upgrade took effect, and so was not scored for it. */
  missedUpgrade: boolean;
  readonly evaluations: RecordedEvaluation[];
}

/** A wait for the owner's ruling. */
export interface Hold {
  readonly cause: HoldCause;
  readonly round: number;
  /** In microseconds since 1970. */
  since: number;
  /** How long it lasts without a ruling. Absent: for ever. */
  readonly hours?: number;
}

/** The submissions that pay one hotkey, by their ids. */
export interface Miner {
  /** As of the last round in which it was registered. */
  coldkey?: string;
  readonly submissions: string[];
  /** Those that a round must look at. The miner has bettered the rest. */
  live: string[];
}

/** A score that is on the ledger. */
export interface RecordedScore extends ScoreClaim {
  readonly id: string;
  /** The index of its record. */
  readonly index: number;
  /** Why it does not count: the owner's reason for voiding it, or the keeper's refutation. */
  voided?: string;
  /** It was the keeper who struck it. */
  refuted?: true;
}

/** One validator's place in one stage. */
export interface Seat {
  readonly validator: string;
  /** In microseconds since 1970. */
  deadline: number;
  /** Two are a conflict, and neither counts. */
  readonly scores: RecordedScore[];
  /** Why it was taken from this validator. */
  vacated?: RecordBodies["reassignment"]["cause"];
}

/** One try at scoring a submission, under one policy. */
export interface RecordedEvaluation {
  readonly submission: RecordedSubmission;
  /** The round in which it began, whose seed block and policy it keeps. */
  readonly round: Round;
  /** A paid submission that is scored again for a new policy skips the screeners. */
  readonly stages: readonly PolicyStage[];
  build?: BuildOutcome;
  /** By the name of the stage. */
  readonly seats: Map<string, Seat[]>;
  consensus?: Consensus;
  /** It has work left. A score that stops counting makes a finished one open again. */
  open: boolean;
}

/** Which policy pays. */
export interface Regime {
  readonly policy: RecordedPolicy;
  /** The champion when this scale took effect. It stays until it is beaten by the band. */
  readonly incumbent?: string;
}

/** The end of a round's builds, and the block that it awaits. */
export interface Seal {
  readonly seedBlock: number;
  readonly time: number;
  /** The block that it counted from. */
  readonly from: Block;
  /** After a reseal: the numbers of the nearest blocks shown on either side of the due time. */
  readonly search?: {
    readonly before: number;
    readonly after?: number;
    /** The last block that was shown, and how many were. */
    readonly last: Block;
    readonly shown: number;
  };
}

/** One round, open or closed. */
export interface Round {
  readonly number: number;
  readonly openedAt: string;
  /** The newest policy when it opened. Its submissions are scored under this one. */
  readonly policy: RecordedPolicy;
  readonly chain: ChainSnapshot;
  /** Submissions whose fingerprints are from an older starter kit or algorithm. */
  readonly staleFingerprints: Set<RecordedSubmission>;
  /** The champion when it opened, and its score under the round's policy if it had one. */
  readonly incumbent?: string;
  readonly leaderScore?: number;
  seal?: Seal;
  /** The owner's reason. */
  abandoned?: string;
  seedBlock?: Block;
  closed?: { readonly regime: Regime; readonly record: RecordBodies["weights"] };
}

/** What the records so far add up to. Read it freely; change it only by adding a record. */
export interface LedgerState {
  /** How many records there are. */
  length: number;
  /** The last record's hash, which stands for the whole ledger. */
  head: string;
  /** The last record's time, in microseconds since 1970. */
  time: number;
  readonly policies: RecordedPolicy[];
  regime?: Regime;
  /** By id, in order of first sight. */
  readonly submissions: Map<string, RecordedSubmission>;
  /** By id, in order of their records. */
  readonly scores: Map<string, RecordedScore>;
  /** The owner's reason, by banned hotkey or coldkey. */
  readonly bans: Map<string, string>;
  /** The hashes of the sealed assets that the owner has revealed. */
  revealed?: ReadonlySet<string>;
  readonly rounds: Round[];
  /** The evaluations of the open round, and those that the next one must take up again. */
  readonly agenda: Set<RecordedEvaluation>;
  /** By hotkey. */
  readonly miners: Map<string, Miner>;
  /** The keys that each hotkey or coldkey took over from in swaps. Their bans hold for it. */
  readonly formerKeys: Map<string, string[]>;
  /** The number of the last round that each scale paid. */
  readonly lastPaid: Map<string, number>;
  /** The last round's champion, and the challenges by which a carried crown was ever won. */
  readonly crown: { champion?: string; readonly wins: CrownChallenge[] };
}

/** The state of a ledger with no records. */
export function emptyLedger(): LedgerState {
  return {
    length: 0,
    head: NO_RECORD,
    time: 0,
    policies: [],
    submissions: new Map(),
    scores: new Map(),
    bans: new Map(),
    rounds: [],
    agenda: new Set(),
    miners: new Map(),
    formerKeys: new Map(),
    lastPaid: new Map(),
    crown: { wins: [] },
  };
}

/**
 * The newest policy. It may not be paying yet.
 *
 * @throws {@link InputError} `NO_POLICY` for an empty ledger.
 */
export function latestPolicy({ policies }: LedgerState): RecordedPolicy {
  const policy = policies.at(-1);
  if (policy) return policy;
  throw new InputError("NO_POLICY", "The ledger is empty. Its first record must be a policy.");
}

/** Which policy pays now. */
export function currentRegime(state: LedgerState): Regime {
  return state.regime ?? { policy: latestPolicy(state) };
}

/** The round that has begun and has no weights yet. */
export function openRound({ rounds }: LedgerState): Round | undefined {
  const round = rounds.at(-1);
  return round?.closed ? undefined : round;
}

/** The finding that holds a submission as a copy, unless the owner has overruled it. */
export function heldAsCopy({
  findings,
  reinstated,
}: RecordedSubmission): OriginalityFinding | undefined {
  if (reinstated) return undefined;
  return [findings.first, findings.second].find((finding) => finding?.verdict === "rejected");
}

/** The owner's reason, if the submission's hotkey or coldkey is banned, or one that it had. */
export function banOf(
  state: LedgerState,
  { payee, owner }: RecordedSubmission,
): string | undefined {
  if (state.bans.size === 0) return undefined;
  const keys = [payee, owner].flatMap((key) => [key, ...(state.formerKeys.get(key) ?? [])]);
  return keys.map((key) => state.bans.get(key)).find((reason) => reason !== undefined);
}

/** When a hold ends by itself, in microseconds since 1970. */
export function endOfHold({ since, hours = Infinity }: Hold): number {
  return since + Math.round(hours * HOUR);
}

/** Whether the submission waits for a ruling in this round, or was rejected by one. */
export function isWithheld(
  { hold, ruling }: RecordedSubmission,
  round: Round | undefined,
): boolean {
  if (ruling) return ruling.action === "reject";
  if (!hold || !round || round.number < hold.round) return false;
  return round.number === hold.round || parseTime(round.openedAt) < endOfHold(hold);
}

/** Whether the submission is banned, held as a copy or withheld. */
export function isBarred(state: LedgerState, submission: RecordedSubmission): boolean {
  const bar = banOf(state, submission) ?? heldAsCopy(submission);
  return bar !== undefined || isWithheld(submission, state.rounds.at(-1));
}

/** Orders submissions by first sight, which is by their records unless commitments date them. */
export function bySight(a: RecordedSubmission, b: RecordedSubmission): number {
  const isDated = (a.committed ?? b.committed) !== undefined;
  return (isDated && parseTime(a.firstSeen) - parseTime(b.firstSeen)) || a.index - b.index;
}

/**
 * Whether `a` is the original if the two are alike. First sight decides, but a submission that
 * sat out a round, unregistered or banned, comes after those that were compared without it.
 */
export function precedes(a: RecordedSubmission, b: RecordedSubmission): boolean {
  const firstRound = ({ evaluations }: RecordedSubmission): number =>
    evaluations[0]?.round.number ?? Infinity;
  return firstRound(a) === firstRound(b) ? bySight(a, b) < 0 : firstRound(a) < firstRound(b);
}

/** Whether a fingerprint was made with the policy's starter kit and similarity algorithm. */
export function fitsPolicy(
  fingerprint: RecordedSubmission["fingerprint"],
  { originality }: Policy,
): fingerprint is NonNullable<RecordedSubmission["fingerprint"]> {
  if (fingerprint?.kit !== originality.kit) return false;
  return (fingerprint.algorithmVersion ?? 1) === originality.algorithmVersion;
}
