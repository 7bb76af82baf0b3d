import { formatTime } from "@tallyproof/core";
import { closeRound, type Closing } from "../decisions/closing.js";
import { dueHold } from "../decisions/holds.js";
import { nextForSecondComparison, preparationStep } from "../decisions/next-step.js";
import { scoreOn } from "../decisions/standing.js";

import { shortId } from "../errors.js";
import { carriesCrown } from "../records/policy.js";
import type { RecordBody } from "../records/record.js";
import { submissionId, submissionMessage } from "../records/signed.js";
import { markMissedUpgrade, retireBettered } from "./after-weights.js";
import { firstSeenOf, requireRecent } from "./apply-time.js";
import { beginEvaluations, findEvaluation } from "./evaluations.js";
import { followSwaps, liveSubmissions, minerOf } from "./miners.js";
import {
  type Applying,
  refuse,
  requireEqual,
  requireOpenRound,
  requireSignature,
} from "./refusal.js";
import {
  currentRegime,
  fitsPolicy,
  latestPolicy,
  openRound,
  type Round,
  type RecordedSubmission,
} from "./state.js";

export function applySubmission(applying: Applying, body: RecordBody<"submission">): void {
  const { state } = applying;
  const { claim, committed } = body;
  requireEqual(state, { subnet: claim.subnet }, { subnet: latestPolicy(state).subnet });
  requireSignature(applying, body, submissionMessage(claim), claim.hotkey);
  const id = submissionId(claim);
  if (state.submissions.has(id)) refuse(state, "REPEATED", "this hotkey has entered this source");
  const firstSeen = firstSeenOf(applying, committed);
  state.submissions.set(id, {
    ...claim,
    id,
    index: state.length + 1,
    firstSeen: formatTime(firstSeen),
    ...(committed && { committed: committed.number }),
    payee: claim.hotkey,
    owner: claim.hotkey,
    formerly: [],
    findings: {},
    reinstated: false,
    missedUpgrade: false,
    evaluations: [],
  });
  const miner = minerOf(state, claim.hotkey);
  miner.submissions.push(id);
  miner.live.push(id);
}

export function applyRound(applying: Applying, body: RecordBody<"round">): void {
  const { state, time } = applying;
  if (openRound(state)) refuse(state, "OUT_OF_TURN", "the round before it has no weights yet");
  requireEqual(state, { round: body.round }, { round: state.rounds.length + 1 });
  const { chain } = body;
  const last = state.rounds.at(-1);
  const lastBlock = (last?.seedBlock ?? last?.chain.block)?.number ?? 0;
  const followsRealRound = last !== undefined && !last.chain.practice;
  if (followsRealRound && chain.practice) {
    refuse(state, "PRACTICE_CHAIN", "its chain is made up, and the round before had a real one");
  }
  if (followsRealRound && chain.block.number < lastBlock) {
    refuse(state, "STALE_CHAIN", `its snapshot is older than block ${lastBlock}, which it follows`);
  }

  const policy = latestPolicy(state);
  if (policy.roundRules && !chain.practice) requireRecent(applying, chain.block);

  // Nothing else can have left work on a submission that is not live.
  const reviewsAll = last?.policy !== policy || last.abandoned !== undefined;
  const all = reviewsAll ? [...state.submissions.values()] : undefined;
  const stale = all?.filter(({ fingerprint }) => fingerprint && !fitsPolicy(fingerprint, policy));
  const champion = state.submissions.get(state.crown.champion ?? "");
  const round: Round = {
    number: body.round,
    openedAt: formatTime(time),
    policy,
    chain,
    staleFingerprints: new Set(stale),
    incumbent: champion?.id,
    leaderScore: champion && scoreOn(champion, policy.scale),
  };
  state.rounds.push(round);
  if (policy.roundRules) followSwaps(state, last?.chain.neurons ?? [], round);
  beginEvaluations(state, round, all ?? liveSubmissions(state, round));
}

/** The submission that the round's preparation has come to, if a step of this kind is next. */
function requireTurn({ state, time }: Applying, kind: string, id: string): RecordedSubmission {
  const step = preparationStep(state, requireOpenRound(state), time);
  if (step?.kind === kind && "submission" in step && step.submission.id === id) {
    return step.submission;
  }
  return refuse(state, "OUT_OF_TURN", `it is not the turn of submission ${shortId(id)} for this`);
}

function setFingerprint(round: Round, submission: RecordedSubmission, hash: string | null): void {
  const { kit, algorithmVersion } = round.policy.originality;
  submission.fingerprint = hash === null ? undefined : { hash, kit, algorithmVersion };
  round.staleFingerprints.delete(submission);
}

export function applyBuild(applying: Applying, body: RecordBody<"build">): void {
  const { outcome } = body;
  const submission = requireTurn(applying, "build", body.submission);
  const round = requireOpenRound(applying.state);
  const evaluation = findEvaluation(applying.state, { ...body, round: round.number });
  const known = submission.fingerprint;
  if (outcome.fingerprint !== undefined && fitsPolicy(known, round.policy)) {
    requireEqual(applying.state, { fingerprint: outcome.fingerprint }, { fingerprint: known.hash });
  }
  evaluation.build = outcome;
  evaluation.open = outcome.status === "built";
  if (outcome.fingerprint !== undefined) setFingerprint(round, submission, outcome.fingerprint);
}

export function applyFingerprint(applying: Applying, body: RecordBody<"fingerprint">): void {
  const submission = requireTurn(applying, "fingerprint", body.submission);
  setFingerprint(requireOpenRound(applying.state), submission, body.fingerprint);
}

/** Nothing may be closed while a validator or a decision is still awaited. */
function requireAllSettled({ state, time }: Applying): Round {
  const round = requireOpenRound(state);
  if (preparationStep(state, round, time) ?? [...state.agenda].some(({ open }) => open)) {
    refuse(state, "OUT_OF_TURN", "the round still has submissions to score");
  }
  return round;
}

/** The finding itself needs the stored fingerprints, so the audit checks that. */
export function applyComparison(applying: Applying, body: RecordBody<"comparison">): void {
  const { stage, finding } = body;
  if (stage === "first") {
    const { findings, evaluations } = requireTurn(applying, "compare", body.submission);
    findings.first = finding;
    if (finding.verdict === "rejected") for (const each of evaluations) each.open = false;
    return;
  }
  requireAllSettled(applying);
  const submission = nextForSecondComparison(applying.state);
  if (submission?.id !== body.submission) {
    refuse(applying.state, "OUT_OF_TURN", "another submission is next for the second comparison");
  }
  submission.findings.second = finding;
}

/** The round's closing, which must be all that is left, and the record that it needs next. */
function requireClosing(applying: Applying, body: RecordBody<"hold" | "weights">): Closing {
  const { state } = applying;
  const round = requireAllSettled(applying);
  if (nextForSecondComparison(state)) refuse(state, "OUT_OF_TURN", "a second comparison is due");
  const closing = closeRound(state, round);
  requireEqual(state, body, dueHold(state, closing) ?? closing.body);
  return closing;
}

export function applyHold(applying: Applying, body: RecordBody<"hold">): void {
  const { state, time } = applying;
  const { regime, body: weights } = requireClosing(applying, body);
  const { cause } = body;
  const hours = cause === "new-champion" ? regime.policy.holds?.championReviewHours : undefined;
  const submission = state.submissions.get(body.submission);
  if (submission) submission.hold = { cause, round: weights.round, since: time, hours };
}

export function applyWeights(applying: Applying, body: RecordBody<"weights">): void {
  const { state } = applying;
  const { regime, weighing } = requireClosing(applying, body);
  const round = requireOpenRound(state);
  const { scale } = currentRegime(state).policy;
  if (regime.policy.scale !== scale) markMissedUpgrade(state, round, scale);
  round.closed = { regime, record: body };
  state.regime = regime;
  state.lastPaid.set(regime.policy.scale, round.number);
  state.crown.champion = body.champion ?? undefined;
  state.agenda.clear();
  if (!carriesCrown(regime.policy.incentive)) return;
  state.crown.wins.push(...weighing.challenges.filter(({ won }) => won));
  if (regime.policy === round.policy) retireBettered(state, round, weighing);
}
