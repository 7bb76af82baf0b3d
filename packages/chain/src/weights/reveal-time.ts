import { ChainRefusal } from "../errors.js";

/** Blocks after the reveal epoch begins, so that the pulse comes once the chain looks for it. */
const MARGIN_BLOCKS = 3;

/** A subnet's epochs as of the block `head`. */
export interface EpochSchedule {
  readonly head: number;
  readonly tempo: number;
  readonly lastEpochBlock: number;
  /** An epoch that the owner has called for, or 0. */
  readonly pendingEpochAt: number;
  readonly blocksSinceLastStep: number;
  readonly revealPeriodEpochs: number;
}

/**
 * The first block of the epoch that reveals a commit made in the block after `head`.
 *
 * @throws {@link ChainRefusal} if the subnet runs no epochs.
 */
export function revealBlockOf(schedule: EpochSchedule): number {
  const { head, tempo, lastEpochBlock, pendingEpochAt, blocksSinceLastStep } = schedule;
  if (tempo === 0) {
    throw new ChainRefusal("no-epochs", "The subnet's tempo is 0, so no commit is ever revealed.");
  }
  const due = Math.min(
    lastEpochBlock + tempo,
    pendingEpochAt || Infinity,
    head + 1 + tempo - blocksSinceLastStep,
  );
  // A block's epoch runs before its calls, so a commit in that block belongs to the new epoch.
  const next = due > head + 1 ? due : head + 1 + tempo;
  return next + (schedule.revealPeriodEpochs - 1) * tempo;
}

/** The beacon's round for a reveal that is `blocksAhead` of a block dated `timeMs`. */
export function revealRoundOf(
  beacon: { readonly genesisTime: number; readonly period: number },
  at: { readonly timeMs: number; readonly blocksAhead: number; readonly blockTimeMs: number },
): number {
  const seconds = (at.timeMs + (at.blocksAhead + MARGIN_BLOCKS) * at.blockTimeMs) / 1000;
  return Math.max(1, Math.floor((seconds - beacon.genesisTime) / beacon.period));
}
