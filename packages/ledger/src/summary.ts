import type { CrownChallenge, PayloadResult, Weighing } from "@tallyproof/incentive";
import { lastScored, standingOf } from "./decisions/standing.js";
import { type WeighOptions, weighLedger } from "./decisions/weights.js";
import { shortId } from "./errors.js";
import { barOf, type Fate, whyUnweighed } from "./fates.js";
import { carriesCrown, type Subnet } from "./records/policy.js";
import type { RunResult } from "./records/signed.js";
import { type SeatStatus, seatStatus } from "./state/seats.js";
import {
  currentRegime,
  type RecordedEvaluation,
  heldAsCopy,
  type LedgerState,
  latestPolicy,
} from "./state/state.js";

/** One run that was assigned. It has a score unless its validator has not delivered. */
export interface RunSummary {
  readonly round: number;
  readonly stage: string;
  readonly validator: string;
  readonly status: SeatStatus;
  readonly score?: {
    readonly id: string;
    /** The index of its record. */
    readonly index: number;
    readonly seed: string;
    readonly evidenceHash: string;
    readonly result: RunResult;
  };
}

/** What one submission got, and why. */
export interface SubmissionSummary extends Fate {
  readonly id: string;
  readonly name: string;
  /** Who is paid for it: the hotkey that signed it, or what that was swapped for. */
  readonly hotkey: string;
  readonly firstSeen: string;
  /** Its consensus under the policy that pays, or else its latest. */
  readonly score?: number;
  /** What a band counts: its run's standard error, or under older kings the validators' spread if larger. */
  readonly error?: number;
  readonly weight: number;
  readonly duplicateOf?: string;
  readonly runs: readonly RunSummary[];
}

/** Where a ledger stands, as plain JSON. */
export interface LedgerSummary {
  readonly subnet: Subnet;
  readonly head: string;
  readonly round: number;
  /** The policy that pays, and a newer one that waits for the paid submissions to be scored again. */
  readonly policyHash: string;
  readonly pendingPolicyHash?: string;
  readonly weighing: Weighing;
  readonly payload: PayloadResult;
  /** In order of first sight. */
  readonly submissions: readonly SubmissionSummary[];
  /** How many older, unpaid submissions the option `latest` left out. */
  readonly omitted?: number;
}

/** Options of {@link summariseLedger}. */
export interface SummaryOptions extends Omit<WeighOptions, "round"> {
  /** List only the paid submissions and so many of the latest, which is quick on a long ledger. */
  readonly latest?: number;
}

/**
 * The ledger's weights, with the reason for each submission's part in them.
 *
 * @throws {@link InputError} `UNKNOWN_ROUND` before the first round.
 */
export function summariseLedger(state: LedgerState, options: SummaryOptions = {}): LedgerSummary {
  const { round, policyHash, weighing, payload } = weighLedger(state, options);
  const countsSpread = !carriesCrown(options.incentive ?? currentRegime(state).policy.incentive);
  const paid = new Map(weighing.payouts.map((payout) => [payout.id, payout]));
  const unpaid = new Map(weighing.excluded.map((exclusion) => [exclusion.id, exclusion]));
  const lost = new Map(
    weighing.challenges.filter(({ won }) => !won).map((it) => [it.challenger, it]),
  );

  const all = [...state.submissions];
  const firstLatest = all.length - (options.latest ?? Infinity);
  const listed = all.filter(([id], place) => place >= firstLatest || paid.has(id));
  const submissions = listed.map(([, submission]): SubmissionSummary => {
    const { id, name, payee: hotkey, firstSeen } = submission;
    const evaluation = lastScored(submission, currentRegime(state).policy.scale);
    const standing = evaluation && standingOf(evaluation, options.struck);
    const { reason, message } =
      barOf(state, submission) ?? paid.get(id) ?? unpaid.get(id) ?? whyUnweighed(state, submission);
    return {
      id,
      name,
      hotkey,
      firstSeen,
      reason,
      message: withNames(state, [message, ...lostChallenge(lost.get(id))].join(" ")),
      score: standing?.score,
      error: standing && Math.max(standing.error ?? 0, countsSpread ? (standing.spread ?? 0) : 0),
      weight: paid.get(id)?.weight ?? 0,
      duplicateOf: heldAsCopy(submission)?.duplicateOf,
      runs: submission.evaluations.flatMap(runsOf),
    };
  });

  const { subnet, hash } = latestPolicy(state);
  const pendingPolicyHash = hash === policyHash ? undefined : hash;
  const { head } = state;
  const omitted = all.length - listed.length || undefined;
  return {
    subnet,
    head,
    round,
    policyHash,
    pendingPolicyHash,
    weighing,
    payload,
    submissions,
    omitted,
  };
}

function lostChallenge(challenge: CrownChallenge | undefined): string[] {
  if (!challenge || challenge.score < challenge.holderScore) return [];
  const lead = (challenge.score - challenge.holderScore).toFixed(4);
  return [
    `Its lead of ${lead} over ${challenge.holder} is inside the band of ${challenge.band.toFixed(4)}.`,
  ];
}

/** A mechanism's messages name submissions by id, and people know them by name. */
function withNames({ submissions }: LedgerState, message: string): string {
  return message.replace(/\b[0-9a-f]{64}\b/g, (id) => {
    const name = submissions.get(id)?.name;
    return name === undefined ? id : `${name} (${shortId(id)})`;
  });
}

function runsOf({ round, seats }: RecordedEvaluation): RunSummary[] {
  return [...seats].flatMap(([stage, stageSeats]) =>
    stageSeats.flatMap((seat): RunSummary[] => {
      const run = {
        round: round.number,
        stage,
        validator: seat.validator,
        status: seatStatus(seat),
      };
      if (seat.scores.length === 0) return [run];
      return seat.scores.map(({ id, index, seed, evidenceHash, result }) => ({
        ...run,
        score: { id, index, seed, evidenceHash, result },
      }));
    }),
  );
}
