import { parseTime } from "@tallyproof/core";
import { DAY, HOUR } from "@tallyproof/core/internal";
import type { Block } from "../records/chain.js";
import type { RecordBody } from "../records/record.js";
import type { Round, Seal } from "../state/state.js";

const BLOCK_TIME = 12_000_000;
const FASTEST_BLOCK_TIME = 1000;
const HALVE_EVERY = 5;
/** By how much a right clock and a right chain may differ. */
export const CLOCK_SLACK = 600_000_000;

/** Whether a block is too old to vouch for the clock that says `time`. */
export function isTooOld(block: Block, time: number): boolean {
  return time - parseTime(block.time) > DAY;
}

/** Whether a block is dated after the clock that says `time`. */
export function isInTheFuture(block: Block, time: number): boolean {
  return parseTime(block.time) - time > CLOCK_SLACK;
}

/**
 * The record that seals a round whose builds end at `time`. Blocks come every 12 seconds, so the
 * one that it names is still to come however old the round's snapshot is.
 *
 * @param block A newer block to count from.
 */
export function sealRecord(round: Round, time: number, block?: Block): RecordBody<"seal"> {
  const from = block ?? round.chain.block;
  const blocksSince = Math.ceil(Math.max(0, time - parseTime(from.time)) / BLOCK_TIME);
  const seedBlock = from.number + blocksSince + round.policy.seedBlockDelay;
  return { type: "seal", seedBlock, ...(block && { block }) };
}

/** When the seed block is due. If the seal named the wrong one, the first after this stands in. */
function dueTime({ policy }: Round, seal: Seal): number {
  return seal.time + policy.seedBlockDelay * BLOCK_TIME;
}

/** Whether a sealed round's seed block should have come long before `time`. */
export function isOverdue(round: Round, seal: Seal, time: number): boolean {
  return time > dueTime(round, seal) + HOUR;
}

/**
 * What a block of the chain does to a round that awaits its seed: it gives the seed, or shows that
 * the awaited block is the wrong one, or neither.
 *
 * The block that the seal named stands if it came after the seal and was not an hour overdue.
 * Otherwise the first block after the due time does. So one block only can ever give the seeds,
 * whichever blocks the keeper shows on the way to it.
 */
export function recordOfBlock(
  round: Round,
  block: Block,
): RecordBody<"seed" | "reseal"> | undefined {
  const { seal, policy, chain } = round;
  if (!seal || round.seedBlock) return undefined;
  const time = parseTime(block.time);
  const { search, seedBlock, from } = seal;
  const canReseal = policy.roundRules !== undefined && !chain.practice;
  const isLate = canReseal && isOverdue(round, seal, time);
  if (block.number !== seedBlock) {
    const isBetween = block.number > (search?.before ?? from.number) && block.number < seedBlock;
    return isLate && isBetween ? { type: "reseal", block } : undefined;
  }
  const gives = search
    ? time > dueTime(round, seal) && block.number === search.before + 1
    : !canReseal || (time > seal.time && !isLate);
  return { type: gives ? "seed" : "reseal", block };
}

/** The seal after a `reseal` record: it narrows the search, and names the next block to look at. */
export function resealed(round: Round, seal: Seal, last: Block): Seal {
  const due = dueTime(round, seal);
  const { before = seal.from.number, after, shown = 0, last: previous } = seal.search ?? {};
  const bounds =
    parseTime(last.time) > due
      ? { before, after: last.number }
      : { before: last.number, after: after === last.number ? undefined : after };
  const search = { ...bounds, last, shown: shown + 1 };
  return { ...seal, search, seedBlock: nextToShow(search, paceOf(previous, last), due) };
}

/** The seal's own block is no guide, since its time may be what went wrong. */
function paceOf(a: Block | undefined, b: Block): number {
  const pace = a && (parseTime(b.time) - parseTime(a.time)) / (b.number - a.number);
  return pace && pace >= FASTEST_BLOCK_TIME && pace < Infinity ? pace : BLOCK_TIME;
}

function nextToShow(search: NonNullable<Seal["search"]>, pace: number, due: number): number {
  const { before, after = Infinity, last, shown } = search;
  const guess = last.number + Math.floor((due - parseTime(last.time)) / pace) + 1;
  // Halving now and then bounds the search where blocks came at an uneven pace.
  const halves = shown % HALVE_EVERY === 0 && after < Infinity;
  return Math.max(
    before + 1,
    halves ? Math.floor((before + after) / 2) : Math.min(guess, after - 1),
  );
}
