import { canonicalJson } from "@tallyproof/core";
import { explainMiner } from "@tallyproof/incentive";
import {
  type Checkpoint,
  latestPolicy,
  type LedgerState,
  type LedgerSummary,
  type Subnet,
  summariseLedger,
  weighLedger,
} from "@tallyproof/ledger";

/** An unbroken stretch of closed rounds with one champion, or with none. */
export interface Reign {
  readonly champion: string | null;
  readonly from: number;
  readonly to: number;
}

/** The consensus on a submission, in the round that began to score it. */
export interface Scored {
  readonly id: string;
  readonly round: number;
  readonly score: number;
}

/** Which ledger was opened. */
export interface Origin {
  /** The path of its first segment. Absent for the ledger inside a page. */
  readonly file?: string;
  /** The other ledgers that came with it. */
  readonly otherFiles: readonly string[];
  /** Its earlier records are not here. */
  readonly isExcerpt: boolean;
}

/** Where a ledger stands. */
export interface Board extends Origin {
  readonly subnet: Subnet;
  readonly head: string;
  /** How many records the keeper's checkpoint stands in for, if the board was read from one. */
  readonly takenOnTrust?: number;
  /** Absent before the first round. Its submissions are ranked, the best paid first. */
  readonly summary?: LedgerSummary;
  /** The least score that would take the crown. Absent without a champion, null if none would. */
  readonly toBeat?: number | null;
  /** Oldest first. */
  readonly reigns: readonly Reign[];
  /** Oldest first. */
  readonly scores: readonly Scored[];
  /** Why the summary's weights are not those that its round recorded, if they are not. */
  readonly unrecorded?: "open-round" | "amended";
}

function reignsOf({ rounds }: LedgerState): Reign[] {
  const reigns: Reign[] = [];
  for (const { number, closed } of rounds) {
    if (!closed) continue;
    const { champion } = closed.record;
    const continued = reigns.at(-1)?.champion === champion ? reigns.pop() : undefined;
    reigns.push({ champion, from: continued?.from ?? number, to: number });
  }
  return reigns;
}

function scoresOf({ submissions }: LedgerState): Scored[] {
  return [...submissions.values()]
    .flatMap(({ id, evaluations }) =>
      evaluations.flatMap(({ round, consensus }) =>
        consensus?.outcome === "scored" ? { id, round: round.number, score: consensus.score } : [],
      ),
    )
    .sort((a, b) => a.round - b.round);
}

function whyUnrecorded({ rounds }: LedgerState, { weighing }: LedgerSummary): Board["unrecorded"] {
  const recorded = rounds.at(-1)?.closed?.record.weights;
  if (!recorded) return "open-round";
  return canonicalJson(recorded) === canonicalJson(weighing.weights) ? undefined : "amended";
}

function scoreToBeat(state: LedgerState): Board["toBeat"] {
  const { mechanism, entries, context, weighing } = weighLedger(state);
  const hotkey = weighing.champion?.hotkey;
  if (hotkey === undefined) return undefined;
  return explainMiner(mechanism, entries, hotkey, context).toWin.score;
}

export function boardOf(state: LedgerState, origin: Origin, checkpoint?: Checkpoint): Board {
  // Copied, since parts of a stored state cannot be sent to another thread.
  const board = wholeBoardOf(state, origin, checkpoint);
  return checkpoint ? (JSON.parse(JSON.stringify(board)) as Board) : board;
}

function wholeBoardOf(state: LedgerState, origin: Origin, checkpoint?: Checkpoint): Board {
  const { subnet } = latestPolicy(state);
  const board = {
    ...origin,
    subnet,
    head: state.head,
    takenOnTrust: checkpoint?.length,
    reigns: reignsOf(state),
    scores: scoresOf(state),
  };
  if (state.rounds.length === 0) return board;
  const summary = summariseLedger(state);
  const submissions = summary.submissions.toSorted(
    (a, b) => b.weight - a.weight || (b.score ?? -1) - (a.score ?? -1),
  );
  return {
    ...board,
    summary: { ...summary, submissions },
    toBeat: scoreToBeat(state),
    unrecorded: whyUnrecorded(state, summary),
  };
}
