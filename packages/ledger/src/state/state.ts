import { InputError } from "@tallyproof/core";
import type { Block, ChainSnapshot } from "../records/chain.js";
import { NO_RECORD } from "../records/log.js";
import type { Policy, Stage } from "../records/policy.js";
import type { BuildOutcome, Consensus, Finding, RecordBodies } from "../records/record.js";
import type { ScoreClaim, SubmissionClaim } from "../records/signed.js";

/** A policy that is on the ledger. */
export interface RecordedPolicy extends Policy {
  readonly hash: string;
  /** Equal for policies whose scores are comparable. */
  readonly scale: string;
}

/** A submission and all that has happened to it. */
export interface Submission extends SubmissionClaim {
  readonly id: string;
  /** The index of its record, which orders submissions. */
  readonly index: number;
  readonly firstSeen: string;
  /** The coldkey that held the hotkey when it was first evaluated; until then, the hotkey. */
  owner: string;
  /** The stored fingerprint, and the kit under which it was made. */
  fingerprint?: { readonly hash: string; readonly kit: string | null };
  readonly findings: { first?: Finding; second?: Finding };
  /** The owner has ruled that it is no copy. */
  reinstated: boolean;
  /** It was banned or held as a copy when an upgrade took effect, and so was not scored for it. */
  missedUpgrade: boolean;
  readonly evaluations: Evaluation[];
}

/** A score that is on the ledger. */
export interface RecordedScore extends ScoreClaim {
  readonly id: string;
  /** The index of its record. */
  readonly index: number;
  /** The owner's reason, if the score was voided. */
  voided?: string;
}

/** One validator's place in one stage. */
export interface Seat {
  readonly validator: string;
  /** In microseconds since 1970. */
  readonly deadline: number;
  /** Two are a conflict, and neither counts. */
  readonly scores: RecordedScore[];
  /** Why it was taken from this validator. */
  vacated?: RecordBodies["reassignment"]["cause"];
}

/** One try at scoring a submission, under one policy. */
export interface Evaluation {
  readonly submission: Submission;
  /** The round in which it began, whose seed block and policy it keeps. */
  readonly round: Round;
  /** A paid submission that is scored again for a new policy skips the screeners. */
  readonly stages: readonly Stage[];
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

/** One round, open or closed. */
export interface Round {
  readonly number: number;
  readonly openedAt: string;
  /** The newest policy when it opened. Its submissions are scored under this one. */
  readonly policy: RecordedPolicy;
  readonly chain: ChainSnapshot;
  /** Submissions whose fingerprints are from an older starter kit. */
  readonly staleFingerprints: Set<Submission>;
  seal?: { readonly seedBlock: number; readonly time: number };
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
  readonly submissions: Map<string, Submission>;
  /** By id, in order of their records. */
  readonly scores: Map<string, RecordedScore>;
  /** The owner's reason, by banned hotkey or coldkey. */
  readonly bans: Map<string, string>;
  readonly rounds: Round[];
  /** The evaluations of the open round, and those that the next one must take up again. */
  readonly agenda: Set<Evaluation>;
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
export function heldAsCopy({ findings, reinstated }: Submission): Finding | undefined {
  if (reinstated) return undefined;
  return [findings.first, findings.second].find((finding) => finding?.verdict === "rejected");
}

/** The owner's reason, if the submission's hotkey or coldkey is banned. */
export function banOf({ bans }: LedgerState, { hotkey, owner }: Submission): string | undefined {
  return bans.get(hotkey) ?? bans.get(owner);
}

/** Whether the submission is banned or held as a copy. */
export function isBarred(state: LedgerState, submission: Submission): boolean {
  return banOf(state, submission) !== undefined || heldAsCopy(submission) !== undefined;
}

/**
 * Whether `a` is the original if the two are alike. First sight decides, but a submission that
 * sat out a round, unregistered or banned, comes after those that were compared without it.
 */
export function precedes(a: Submission, b: Submission): boolean {
  const firstRound = ({ evaluations }: Submission): number =>
    evaluations[0]?.round.number ?? Infinity;
  return firstRound(a) === firstRound(b) ? a.index < b.index : firstRound(a) < firstRound(b);
}
