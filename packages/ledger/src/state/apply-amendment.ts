import { hashJson } from "@tallyproof/core";
import { shortId } from "../errors.js";
import { type Policy, scaleOf } from "../records/policy.js";
import { type Amendment, amendmentMessage, type RecordBody } from "../records/record.js";
import { findEvaluation, reconsider } from "./evaluations.js";
import { revive } from "./miners.js";
import {
  type Applying,
  refuse,
  requireEqual,
  requireOpenRound,
  requireSignature,
} from "./refusal.js";
import { checkRevealable, checkStillSecret } from "./reveals.js";
import {
  heldAsCopy,
  type LedgerState,
  latestPolicy,
  openRound,
  type RecordedPolicy,
} from "./state.js";

export function applyAmendment(applying: Applying, body: RecordBody<"amendment">): void {
  requireOwner(applying, body);
  amend(applying.state, body.amendment);
}

/** Checks a signed policy as adding it would, and changes nothing. */
export function checkPolicyFits(state: LedgerState, policy: Policy, signature: string): void {
  const body = { type: "amendment", amendment: { action: "policy", policy }, signature } as const;
  requireOwner({ state, time: state.time, trustSignatures: [] }, body);
  fittingPolicy(state, policy);
}

function requireOwner(applying: Applying, body: RecordBody<"amendment">): void {
  const { state } = applying;
  const { amendment } = body;
  const founding = state.length === 0 && amendment.action === "policy";
  const { owner } = founding ? amendment.policy : latestPolicy(state);
  requireSignature(applying, body, amendmentMessage(amendment, state.head), owner);
}

function amend(state: LedgerState, amendment: Amendment): void {
  switch (amendment.action) {
    case "policy":
      adoptPolicy(state, amendment.policy);
      break;
    case "void":
      voidScore(state, amendment.score, amendment.reason);
      break;
    case "reinstate":
      reinstate(state, amendment.submission);
      break;
    case "release":
    case "reject":
      rule(state, amendment);
      break;
    case "abandon":
      abandon(state, amendment.round, amendment.reason);
      break;
    case "reveal":
      checkRevealable(state, amendment.asset, latestPolicy(state).owner);
      state.revealed = new Set(state.revealed).add(amendment.asset);
      break;
    case "ban":
      if (state.bans.has(amendment.miner)) refuse(state, "REPEATED", "the miner is banned already");
      state.bans.set(amendment.miner, amendment.reason);
      break;
    case "unban":
      if (!state.bans.delete(amendment.miner))
        refuse(state, "NOT_FOUND", "the miner is not banned");
      revive(state);
  }
}

function fittingPolicy(state: LedgerState, policy: Policy): RecordedPolicy {
  const round = openRound(state);
  if (round) {
    refuse(state, "OUT_OF_TURN", `round ${round.number} is open, and rules change between rounds`);
  }
  const recorded = { ...policy, hash: hashJson(policy), scale: scaleOf(policy) };
  const previous = state.policies.at(-1);
  if (previous) requireEqual(state, { subnet: policy.subnet }, { subnet: previous.subnet });
  if (previous?.hash === recorded.hash) refuse(state, "REPEATED", "it is the policy in force");
  if (previous?.roundRules && !policy.roundRules) {
    refuse(state, "OLD_RULES", "its round rules are older than those in force");
  }
  checkStillSecret(state, policy);
  return recorded;
}

function adoptPolicy(state: LedgerState, policy: Policy): void {
  const recorded = fittingPolicy(state, policy);

  state.policies.push(recorded);
  revive(state);
  const comparable = !state.regime || state.regime.policy.scale === recorded.scale;
  if (comparable) state.regime = { ...state.regime, policy: recorded };
}

function voidScore(state: LedgerState, id: string, reason: string): void {
  const score = state.scores.get(id) ?? refuse(state, "NOT_FOUND", `no score is ${shortId(id)}`);
  if (score.voided !== undefined) refuse(state, "REPEATED", "the score is voided already");
  score.voided = reason;
  reconsider(state, findEvaluation(state, score));
}

function reinstate(state: LedgerState, id: string): void {
  const submission = state.submissions.get(id);
  if (!submission || !heldAsCopy(submission)) {
    refuse(state, "NOT_FOUND", `no submission ${shortId(id)} is held as a copy`);
  }
  submission.reinstated = true;
  revive(state, submission);
}

function rule(
  state: LedgerState,
  amendment: Extract<Amendment, { action: "release" | "reject" }>,
): void {
  const { action, reason, submission: id } = amendment;
  const submission = state.submissions.get(id);
  if (!submission?.hold)
    refuse(state, "NOT_FOUND", `no submission ${shortId(id)} was held for a ruling`);
  if (submission.ruling?.action === action) refuse(state, "REPEATED", "that is the ruling already");
  submission.ruling = { action, reason };
  revive(state, submission);
}

/** Results that are in stay, so that abandoning a round cannot get them a second draw. */
function abandon(state: LedgerState, number: number, reason: string): void {
  const round = requireOpenRound(state);
  requireEqual(state, { round: number }, { round: round.number });
  if (round.abandoned !== undefined) refuse(state, "REPEATED", "the round is abandoned already");
  round.abandoned = reason;
  for (const evaluation of state.agenda) evaluation.open = false;
}
