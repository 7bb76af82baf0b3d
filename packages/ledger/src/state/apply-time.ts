// The records that tie a round to the clock and the chain.
import { formatTime, parseTime } from "@tallyproof/core";
import { DAY, HOUR } from "@tallyproof/core/internal";
import { preparationStep } from "../decisions/next-step.js";
import {
  CLOCK_SLACK,
  isInTheFuture,
  isTooOld,
  recordOfBlock,
  resealed,
  sealRecord,
} from "../decisions/sealing.js";
import type { Block } from "../records/chain.js";
import type { RecordBody } from "../records/record.js";
import { type Applying, refuse, requireEqual, requireOpenRound } from "./refusal.js";
import { type LedgerState, latestPolicy, openRound, type Round, type Seal } from "./state.js";

const OLDEST_SHOWN = 31 * DAY;

/** Refuses a block that is not from about now, since either it or the keeper's clock is wrong. */
export function requireRecent(applying: Applying, block: Block): void {
  if (isInTheFuture(block, applying.time)) refuseTime(applying, block, "after");
  if (isTooOld(block, applying.time)) refuseTime(applying, block, "over a day before");
}

function refuseTime({ state, time }: Applying, block: Block, how: string): never {
  const problem = `block ${block.number} is dated ${block.time}, ${how} the keeper's ${formatTime(time)}`;
  refuse(state, "IMPLAUSIBLE_TIME", `${problem}. Set the clock right, or export the chain again`);
}

/**
 * When a submission that is recorded now was first seen. A commitment lapses, or a miner could hold
 * work back and claim its seniority once a rival has shown the way.
 */
export function firstSeenOf(applying: Applying, committed: Block | undefined): number {
  const { state, time } = applying;
  const { onChain, deadlineHours } = latestPolicy(state);
  if (!onChain?.firstSeen) {
    if (committed) refuse(state, "INVALID_FIELD", "the policy dates no submission by a commitment");
    return time;
  }
  if (!committed) refuse(state, "NO_COMMITMENT", "its miner has not committed to it on the chain");
  if (isInTheFuture(committed, time)) refuseTime(applying, committed, "after");
  if (!commitmentHolds(committed, deadlineHours, time)) {
    refuse(
      state,
      "NO_COMMITMENT",
      `its commitment is over ${deadlineHours} hours old. Commit again`,
    );
  }
  return parseTime(committed.time);
}

export function commitmentHolds(committed: Block, deadlineHours: number, time: number): boolean {
  return time - parseTime(committed.time) <= deadlineHours * HOUR;
}

export function applySeal(applying: Applying, body: RecordBody<"seal">): void {
  const { state, time } = applying;
  const round = requireOpenRound(state);
  const step = preparationStep(state, round, time);
  if (step?.kind !== "record") refuse(state, "OUT_OF_TURN", "the round is not ready for a seal");
  const block = needsNewerBlock(round, time) ? (body.block ?? round.chain.block) : undefined;
  if (block) requireRecent(applying, block);
  requireEqual(state, body, sealRecord(round, time, block));
  round.seal = { seedBlock: body.seedBlock, time, from: block ?? round.chain.block };
}

/** Whether the round's own block is too old to show that the clock at its seal is right. */
export function needsNewerBlock({ policy, chain }: Round, time: number): boolean {
  return policy.roundRules !== undefined && !chain.practice && isTooOld(chain.block, time);
}

function requireSeal(state: LedgerState): { round: Round; seal: Seal } {
  const round = requireOpenRound(state);
  if (round.seal && !round.seedBlock && round.abandoned === undefined)
    return { round, seal: round.seal };
  refuse(state, "OUT_OF_TURN", "no seal is awaiting its block");
}

export function applySeed({ state }: Applying, { block }: RecordBody<"seed">): void {
  const { round, seal } = requireSeal(state);
  requireEqual(state, { block: block.number }, { block: seal.seedBlock });
  if (parseTime(block.time) <= seal.time) {
    refuse(state, "EARLY_SEED", `block ${block.number} existed before the builds were sealed`);
  }
  requireEqual(state, { type: "seed" }, { type: recordOfBlock(round, block)?.type });
  round.seedBlock = block;
}

export function applyReseal(applying: Applying, { block }: RecordBody<"reseal">): void {
  const { state, time } = applying;
  const { round, seal } = requireSeal(state);
  if (recordOfBlock(round, block)?.type !== "reseal") {
    refuse(state, "OUT_OF_TURN", `block ${block.number} does not show that the seal is wrong`);
  }
  if (isInTheFuture(block, time)) refuseTime(applying, block, "after");
  if (seal.time - parseTime(block.time) > OLDEST_SHOWN)
    refuseTime(applying, block, "over a month before");
  round.seal = resealed(round, seal, block);
}

/**
 * Whether a `clock` record may take the ledger's time back to `time`. It cannot undo a round's
 * opening or seal, which the chain vouched for: that would be a way to choose seeds.
 */
export function canSetClockBack(state: LedgerState, time: number): boolean {
  const round = state.rounds.at(-1);
  const isVouchedFor = round?.policy.roundRules !== undefined && round.abandoned === undefined;
  const earliest = isVouchedFor ? (round.seal?.time ?? parseTime(round.openedAt)) : 0;
  const hasRule = latestPolicy(state).roundRules !== undefined;
  return hasRule && time > earliest && time < state.time - CLOCK_SLACK;
}

/** Takes back every time that a wrong clock wrote, and keeps submissions in their order. */
export function applyClock(applying: Applying, { block }: RecordBody<"clock">): void {
  const { state, time } = applying;
  if (!canSetClockBack(state, time))
    refuse(state, "OUT_OF_TURN", "the clock cannot go back to its time");
  requireRecent(applying, block);

  let next = time;
  for (const submission of [...state.submissions.values()].reverse()) {
    if (submission.hold) submission.hold.since = Math.min(submission.hold.since, time);
    // The chain dated a commitment, and the keeper may not put those in the order of its records.
    if (submission.committed !== undefined) continue;
    if (parseTime(submission.firstSeen) >= next) submission.firstSeen = formatTime(--next);
  }
  const latest = time + Math.round((openRound(state)?.policy.deadlineHours ?? 0) * HOUR);
  for (const { seats } of state.agenda) {
    for (const seat of [...seats.values()].flat()) seat.deadline = Math.min(seat.deadline, latest);
  }
}
