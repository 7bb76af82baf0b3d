import { formatTime, parseTime } from "@tallyproof/core";
import { nextForSecondComparison, preparationStep } from "../decisions/next-step.js";
import { closeRound } from "../decisions/weights.js";
import { shortId } from "../errors.js";
import type { RecordBody } from "../records/record.js";
import { submissionId, submissionMessage } from "../records/signed.js";
import { beginEvaluations, findEvaluation } from "./evaluations.js";
import {
  type Applying,
  refuse,
  requireEqual,
  requireOpenRound,
  requireSignature,
} from "./refusal.js";
import {
  currentRegime,
  isBarred,
  latestPolicy,
  openRound,
  type Round,
  type Submission,
} from "./state.js";

export function applySubmission(applying: Applying, body: RecordBody<"submission">): void {
  const { state, time } = applying;
  const { claim } = body;
  requireEqual(state, { subnet: claim.subnet }, { subnet: latestPolicy(state).subnet });
  requireSignature(applying, body, submissionMessage(claim), claim.hotkey);
  const id = submissionId(claim);
  if (state.submissions.has(id)) refuse(state, "REPEATED", "this hotkey has entered this source");
  state.submissions.set(id, {
    ...claim,
    id,
    index: state.length + 1,
    firstSeen: formatTime(time),
    owner: claim.hotkey,
    findings: {},
    reinstated: false,
    missedUpgrade: false,
    evaluations: [],
  });
}

export function applyRound({ state, time }: Applying, body: RecordBody<"round">): void {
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
  const stale = [...state.submissions.values()].filter(
    ({ fingerprint }) => fingerprint && fingerprint.kit !== policy.originality.kit,
  );
  const round: Round = {
    number: body.round,
    openedAt: formatTime(time),
    policy,
    chain,
    staleFingerprints: new Set(stale),
  };
  state.rounds.push(round);
  beginEvaluations(state, round);
}

/** The submission that the round's preparation has come to, if a step of this kind is next. */
function requireTurn({ state, time }: Applying, kind: string, id: string): Submission {
  const step = preparationStep(state, requireOpenRound(state), time);
  if (step?.kind === kind && "submission" in step && step.submission.id === id) {
    return step.submission;
  }
  return refuse(state, "OUT_OF_TURN", `it is not the turn of submission ${shortId(id)} for this`);
}

function setFingerprint(round: Round, submission: Submission, hash: string | null): void {
  submission.fingerprint = hash === null ? undefined : { hash, kit: round.policy.originality.kit };
  round.staleFingerprints.delete(submission);
}

export function applyBuild(applying: Applying, body: RecordBody<"build">): void {
  const { outcome } = body;
  const submission = requireTurn(applying, "build", body.submission);
  const round = requireOpenRound(applying.state);
  const evaluation = findEvaluation(applying.state, { ...body, round: round.number });
  const known = submission.fingerprint;
  if (outcome.fingerprint !== undefined && known?.kit === round.policy.originality.kit) {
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

export function applySeal({ state, time }: Applying, body: RecordBody<"seal">): void {
  const round = requireOpenRound(state);
  const step = preparationStep(state, round, time);
  if (step?.kind !== "record") refuse(state, "OUT_OF_TURN", "the round is not ready for a seal");
  requireEqual(state, body, step.body);
  round.seal = { seedBlock: body.seedBlock, time };
}

export function applySeed({ state }: Applying, { block }: RecordBody<"seed">): void {
  const round = requireOpenRound(state);
  if (!round.seal || round.seedBlock) refuse(state, "OUT_OF_TURN", "no seal is awaiting its block");
  requireEqual(state, { block: block.number }, { block: round.seal.seedBlock });
  if (parseTime(block.time) <= round.seal.time) {
    refuse(state, "EARLY_SEED", `block ${block.number} existed before the builds were sealed`);
  }
  round.seedBlock = block;
}

export function applyWeights(applying: Applying, body: RecordBody<"weights">): void {
  const { state } = applying;
  const round = requireAllSettled(applying);
  if (nextForSecondComparison(state)) refuse(state, "OUT_OF_TURN", "a second comparison is due");
  const { body: expected, regime } = closeRound(state, round);
  requireEqual(state, body, expected);
  if (regime.policy.scale !== currentRegime(state).policy.scale) {
    for (const each of state.submissions.values()) each.missedUpgrade ||= isBarred(state, each);
  }
  round.closed = { regime, record: body };
  state.regime = regime;
  state.agenda.clear();
}
