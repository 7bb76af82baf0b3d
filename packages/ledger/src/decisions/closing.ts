import type { Weighing } from "@tallyproof/incentive";
import type { RecordBody } from "../records/record.js";
import { liveSubmissions } from "../state/miners.js";
import {
  currentRegime,
  latestPolicy,
  type LedgerState,
  type RecordedSubmission,
  type Regime,
  type Round,
} from "../state/state.js";
import { isDecidedOn, isPutOff, isStalling, scoreOn } from "./standing.js";
import { weigh } from "./weights.js";

/** A policy that does not pay yet. */
interface Upgrade {
  /** The paid submissions that have no result under it. */
  readonly unscored: readonly RecordedSubmission[];
  readonly regime: Regime;
}

export function pendingUpgrade(state: LedgerState, round: Round): Upgrade | undefined {
  const [regime, policy] = [currentRegime(state), latestPolicy(state)];
  if (regime.policy === policy) return undefined;
  const { payouts, champion } = weigh(state, round, regime).weighing;
  const isRescored = ({ evaluations }: RecordedSubmission): boolean =>
    evaluations.some((each) => isDecidedOn(each, policy.scale));
  const paid = payouts.flatMap(({ id }) => state.submissions.get(id) ?? []);
  const unscored = paid.filter((submission) => !isRescored(submission));
  return { unscored, regime: { policy, incumbent: champion?.id } };
}

/**
 * A champion that runs for no validator would keep the old rules paying for ever. So it has three
 * tries, provided that another's score shows that the new rules can be run at all.
 */
function takesEffect(state: LedgerState, round: Round, { unscored, regime }: Upgrade): boolean {
  if (unscored.length === 0) return true;
  const hadItsTries = (submission: RecordedSubmission): boolean =>
    isStalling(submission, round) &&
    submission.evaluations.some((each) => each.round === round && isPutOff(each));
  return (
    unscored.every(hadItsTries) &&
    liveSubmissions(state, round).some((each) => scoreOn(each, regime.policy.scale) !== undefined)
  );
}

/** The record that closes a round, with the regime under which it pays and the reasons. */
export interface Closing {
  readonly body: RecordBody<"weights">;
  readonly regime: Regime;
  readonly weighing: Weighing;
}

export function closeRound(state: LedgerState, round: Round): Closing {
  const upgrade = pendingUpgrade(state, round);
  const regime =
    upgrade && takesEffect(state, round, upgrade) ? upgrade.regime : currentRegime(state);
  const { policyHash, weighing, payload } = weigh(state, round, regime);
  const body = {
    type: "weights",
    round: round.number,
    policyHash,
    champion: weighing.champion?.id ?? null,
    weights: weighing.weights,
    payload: payload.status === "ready" ? payload.payload : null,
  } as const;
  return { body, regime, weighing };
}
