import { formatTime, InputError, parseTime, RUN_SIZES } from "@tallyproof/core";
import {
  type Entry,
  type IncentiveConfig,
  type Mechanism,
  mechanismFromConfig,
  type PayloadResult,
  type PayloadTarget,
  type WeighContext,
  type Weighing,
  weightsPayload,
} from "@tallyproof/incentive";
import { carriesCrown } from "../records/policy.js";

import { keysIn, liveSubmissions } from "../state/miners.js";
import {
  banOf,
  currentRegime,
  heldAsCopy,
  isWithheld,
  latestPolicy,
  type LedgerState,
  type Regime,
  type Round,
  type RecordedSubmission,
} from "../state/state.js";
import { dueHold } from "./holds.js";
import { isDecidedOn, isOriginal, standingOf } from "./standing.js";

/** Options of {@link weighLedger}. */
export interface WeighOptions {
  /** Weigh as of this round, in the light of every dispute since. Default: the latest. */
  readonly round?: number;
  /** Another mechanism than the policy's, to see what it would pay. */
  readonly incentive?: IncentiveConfig;
  /** Ids of scores to treat as voided, such as those that an audit found wrong. */
  readonly struck?: ReadonlySet<string>;
  /**
   * Leave out the entries that cannot change the weights, such as those of unregistered hotkeys.
   * Under `king-of-the-hill@2` the weights in force always do.
   */
  readonly live?: boolean;
}

/** A ledger's weights, with all that they were computed from. */
export interface LedgerWeights {
  readonly round: number;
  readonly policyHash: string;
  readonly mechanism: Mechanism;
  readonly entries: readonly Entry[];
  readonly context: WeighContext;
  readonly weighing: Weighing;
  readonly payload: PayloadResult;
}

/**
 * The weights that follow from a ledger. They depend on its records alone, and not on the order
 * in which scores arrived.
 *
 * @throws {@link InputError} `UNKNOWN_ROUND`
 */
export function weighLedger(state: LedgerState, options: WeighOptions = {}): LedgerWeights {
  const round = state.rounds[(options.round ?? state.rounds.length) - 1];
  if (!round) {
    const asked = options.round === undefined ? "" : `, so it has no round ${options.round}`;
    throw new InputError("UNKNOWN_ROUND", `The ledger has ${state.rounds.length} rounds${asked}.`);
  }
  const past = options.round === undefined ? undefined : round.closed?.regime;
  const regime = past ?? currentRegime(state);
  const { incentive = regime.policy.incentive, struck } = options;
  const isCarried = carriesCrown(regime.policy.incentive);
  const isInForce = !past && !options.incentive && !struck?.size;
  const live = isInForce && (isCarried || options.live);
  const incumbent = past ? round.incumbent : state.crown.champion;
  const held = new Set<string>();
  const weighRest = (): LedgerWeights =>
    weigh(state, round, regime, { incentive, struck, live, incumbent, held });
  let weights = weighRest();
  // Only a round's closing records a hold, and until then its submission must not be paid either.
  while (isInForce) {
    const hold = dueHold(state, { regime, weighing: weights.weighing }, held);
    if (!hold) break;
    held.add(hold.submission);
    weights = weighRest();
  }
  if (!isInForce || !isCarried) return weights;
  const challenges = [...state.crown.wins, ...weights.weighing.challenges];
  return { ...weights, weighing: { ...weights.weighing, challenges } };
}

/** The weights of one round under one regime. */
export function weigh(
  state: LedgerState,
  round: Round,
  regime: Regime,
  options: WeighOptions & { readonly incumbent?: string; readonly held?: ReadonlySet<string> } = {
    live: true,
    incumbent: state.crown.champion,
  },
): LedgerWeights {
  const { incentive = regime.policy.incentive, struck, incumbent, held } = options;
  // Ridges replays the approvals of those who have left, too.
  const live = options.live && incentive.mechanism !== "ridges";
  const submissions = live ? liveSubmissions(state, round) : [...state.submissions.values()];
  const scored = submissions
    .filter(({ id }) => !held?.has(id))
    .flatMap((each) => entryOf(each, round, regime, struck) ?? []);
  const entries = REPLAYS_ITS_CROWN.has(incentive.mechanism)
    ? seatIncumbent(scored, regime)
    : scored;
  const hotkeys = round.chain.neurons.map(({ hotkey }) => hotkey);
  const heirs = state.formerKeys.size > 0 ? submissions.filter((each) => banOf(state, each)) : [];
  const context = {
    now: round.openedAt,
    registered: hotkeys,
    banned: [...state.bans.keys(), ...heirs.map((each) => keysIn(each, round.number).payee)],
    ...(carriesCrown(incentive) && { incumbent }),
  };
  const mechanism = mechanismFromConfig(incentive);
  const weighing = mechanism.weigh(entries, context);
  const { hash: policyHash, subnet } = regime.policy;
  // The chain goes by today's settings, whichever policy pays.
  const { mechanismId, versionKey } = latestPolicy(state).onChain ?? {};
  const payload = payloadOf(weighing, { netuid: subnet.netuid, hotkeys, mechanismId, versionKey });
  return { round: round.number, policyHash, mechanism, entries, context, weighing, payload };
}

function payloadOf({ weights, burn }: Weighing, target: PayloadTarget): PayloadResult {
  const result = weightsPayload(weights, target);
  if (!burn?.weight || target.hotkeys.includes(burn.hotkey)) return result;
  // The chain scales what it is sent, so dropping the burn would hand its share to the miners.
  const message = `The burn goes to ${burn.hotkey}, which is not registered. Change the policy's.`;
  return { status: "refused", reason: "burn-unregistered", message, dropped: result.dropped };
}

function entryOf(
  submission: RecordedSubmission,
  asOf: Round,
  { policy }: Regime,
  struck: ReadonlySet<string> | undefined,
): Entry | undefined {
  const { id, firstSeen, evaluations, reinstated } = submission;
  const { payee: hotkey, owner } = keysIn(submission, asOf.number);
  const firstRound = evaluations[0]?.round;
  if (!firstRound || firstRound.number > asOf.number || isWithheld(submission, asOf))
    return undefined;
  // A reinstated submission is scored late through no fault of its own.
  const evaluation = evaluations.findLast(
    (each) => isDecidedOn(each, policy.scale) && (reinstated || each.round.number <= asOf.number),
  );
  const standing = evaluation && standingOf(evaluation, struck);
  const duplicateOf = heldAsCopy(submission)?.duplicateOf;
  if (!standing || !(isOriginal(submission) || duplicateOf)) return undefined;

  const terms = evaluation.stages.find(({ role }) => role === "final")?.terms;
  return {
    id,
    hotkey,
    owner,
    firstSeen,
    duplicateOf,
    scoredAt: firstRound.openedAt,
    score: standing.score,
    error: standing.error,
    spread: standing.spread,
    cost: standing.costUsd,
    size: RUN_SIZES.find((size) => size === terms?.size),
    similarity: reinstated ? undefined : submission.findings.first?.similarityToOthers,
  };
}

const REPLAYS_ITS_CROWN: ReadonlySet<IncentiveConfig["mechanism"]> = new Set([
  "king-of-the-hill",
  "ditto-july",
  "ditto-august",
]);

/**
 * The crown goes to the first seen of those within the band. New scores come with new noise, so
 * without this an older runner-up could take the crown at an upgrade without beating anyone.
 */
function seatIncumbent(entries: readonly Entry[], { incumbent }: Regime): readonly Entry[] {
  if (incumbent === undefined || entries.length === 0) return entries;
  // On-chain commitments can date a later record earlier.
  const first = entries.reduce((a, b) => (parseTime(b.firstSeen) < parseTime(a.firstSeen) ? b : a));
  if (first.id === incumbent) return entries;
  const firstSeen = formatTime(parseTime(first.firstSeen) - 1);
  return entries.map((entry) => (entry.id === incumbent ? { ...entry, firstSeen } : entry));
}
