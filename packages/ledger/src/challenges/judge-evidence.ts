import { InputError, type Json, TallyproofError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { consensusRecord } from "../decisions/evaluation.js";
import type { Step } from "../decisions/next-step.js";
import { loadObject, type ObjectReader } from "../objects.js";
import type { ChallengeDeclaration, PolicyStage } from "../records/policy.js";
import type { RecordBody } from "../records/record.js";
import type { ScoreClaim } from "../records/signed.js";
import { firstDifference } from "../state/refusal.js";
import { loadAssets } from "./assets.js";
import {
  type Assets,
  findChallenge,
  RULES_NOT_AT_HAND,
  type RulesAtHand,
} from "./challenge-rules.js";
import { decodeEvidence } from "./evidence.js";

/** A score with the part of its policy that says how to grade it. */
export interface ScoreUnderPolicy {
  readonly claim: ScoreClaim;
  readonly challenge: ChallengeDeclaration;
  readonly stage: PolicyStage;
}

/** Grades a score's evidence again, and says how the signed result differs, if it does. */
export function regrade(
  { claim, challenge, stage }: ScoreUnderPolicy,
  stored: string | Uint8Array,
  atHand: RulesAtHand,
  assets?: Assets,
): string | undefined {
  const rules = findChallenge(challenge, atHand);
  const result = rules.grade(
    { stage, seed: claim.seed, assets },
    decodeEvidence(challenge, stored),
  );
  return firstDifference(claim.result, result);
}

/** The consensus record that an `agree` step asks for, from its validators' evidence and the assets. */
export async function agreedConsensus(
  { evaluation, stage, scores }: Extract<Step, { kind: "agree" }>,
  readEvidence: ObjectReader,
  atHand: RulesAtHand,
): Promise<RecordBody<"consensus">> {
  const { challenge } = evaluation.round.policy;
  const rules = findChallenge(challenge, atHand);
  const assets = await loadAssets(challenge, readEvidence);
  const evidence: Json[] = [];
  for (const { evidenceHash } of scores) {
    evidence.push(decodeEvidence(challenge, await loadObject(readEvidence, evidenceHash)));
  }
  try {
    const score = rules.allSolved?.({ stage, seed: scores[0]?.seed ?? "", assets }, evidence) ?? 0;
    return consensusRecord(evaluation, { outcome: "scored", score });
  } catch (cause) {
    if (cause instanceof TallyproofError) throw cause;
    const message = `The code of ${challenge.id} failed here: ${messageOf(cause)}`;
    throw new InputError(RULES_NOT_AT_HAND, message, { cause });
  }
}
