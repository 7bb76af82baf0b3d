import { hashJson, InputError } from "@tallyproof/core";
import { eitherOf, publicObjectsOf, sealedAssets } from "../challenges/assets.js";
import { RULES_NOT_AT_HAND } from "../challenges/challenge-rules.js";
import { agreedConsensus } from "../challenges/judge-evidence.js";
import { evaluationStep } from "../decisions/evaluation.js";
import type { OriginalityJudge } from "../decisions/originality.js";
import { lastScored } from "../decisions/standing.js";
import { LedgerError } from "../errors.js";
import { loadObject, type ObjectReader } from "../objects.js";
import type { ChallengeDeclaration } from "../records/policy.js";
import { bodyOf, type LedgerRecord } from "../records/record.js";
import { findEvaluation } from "../state/evaluations.js";
import { firstDifference } from "../state/refusal.js";
import { applyRecord } from "../state/replay.js";
import { isRevealed } from "../state/reveals.js";
import { type LedgerState, openRound, type RecordedScore } from "../state/state.js";
import { type ChainFact, chainFactsOf } from "./check-chain.js";
import { evidenceReader, SEALED } from "./check-score.js";
import type { AuditMeans } from "./inputs.js";
import type { AuditProgress } from "./progress.js";
import type { Remark } from "./report.js";

/** A remark on the record that a ledger refused. */
export function remarkOf({ index, code, problem }: LedgerError): Remark {
  return { index, code, message: problem };
}

/**
 * Replays the records, and makes again each decision that rests on a stored object. False if one
 * breaks a rule, and the state then ends before it.
 */
export async function checkDecisions(
  found: AuditProgress,
  records: readonly LedgerRecord[],
  inputs: AuditMeans,
  judge: OriginalityJudge,
): Promise<boolean> {
  const differenceOf = objectChecker(found, inputs, judge);
  const { state, problems, notChecked } = found;
  const facts: ChainFact[] = [];
  found.chainFacts.push(facts);

  for (const record of records) {
    const { index } = record;
    try {
      const difference = await differenceOf(record);
      if (difference) throw new LedgerError("WRONG_DECISION", index, difference);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { code, message } = error instanceof LedgerError ? remarkOf(error) : error;
      (code === RULES_NOT_AT_HAND ? notChecked : problems).push({ index, code, message });
    }
    try {
      applyRecord(state, record, { trustSignatures: ["score"] });
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
      if (problems.at(-1)?.index !== index) problems.push(remarkOf(error));
      return false;
    }
    facts.push(...chainFactsOf(record, state));
    if (record.type === "weights") found.rounds++;
  }
  return true;
}

/** Whether a remark is only that an agreement is of a season which is still sealed. */
export function awaitsReveal(state: LedgerState, { code, scoreId = "" }: Remark): boolean {
  const score = code === SEALED && state.scores.get(scoreId);
  return !!score && !isRevealed(state, findEvaluation(state, score).round.policy.challenge);
}

async function isAtHand(
  challenge: ChallengeDeclaration,
  scores: readonly RecordedScore[],
  read: ObjectReader,
): Promise<boolean> {
  const hashes = [
    ...sealedAssets(challenge).map(({ hash }) => hash),
    ...scores.map(({ evidenceHash }) => evidenceHash),
  ];
  const loads = await Promise.allSettled(hashes.map((hash) => loadObject(read, hash)));
  return loads.every(({ status }) => status === "fulfilled");
}

function objectChecker(
  found: AuditProgress,
  inputs: AuditMeans,
  judge: OriginalityJudge,
): (record: LedgerRecord) => Promise<string | undefined> {
  const { state } = found;

  async function checkFingerprint(id: string, hash: string): Promise<string | undefined> {
    await loadObject(inputs.readObject, hash);
    const { sourceHash = "" } = state.submissions.get(id) ?? {};
    const files = await inputs.readSource?.(sourceHash);
    if (!files) found.unseenSources.push(sourceHash);
    const matches = !files || hashJson((await judge.detector()).fingerprint(files)) === hash;
    return matches ? undefined : "its fingerprint is not that of the submission's source";
  }

  async function checkComparison(record: LedgerRecord<"comparison">): Promise<string | undefined> {
    const submission = state.submissions.get(record.submission);
    // Out of turn, which applying the record will say.
    if (!submission || (record.stage === "second" && !lastScored(submission))) return undefined;
    const finding = await judge.decide(submission, record.stage);
    found.comparisons++;
    return firstDifference(record.finding, finding);
  }

  async function checkAgreement(record: LedgerRecord<"consensus">): Promise<string | undefined> {
    const [round, evaluation] = [openRound(state), findEvaluation(state, record)];
    const { challenge } = evaluation.round.policy;
    const read = evidenceReader(challenge, inputs);
    const step = round && evaluation.round.seedBlock && evaluationStep(evaluation, round);
    if (!read || step?.kind !== "agree") return undefined;
    const readAll = eitherOf(read, inputs.readObject);
    try {
      const agreed = await agreedConsensus({ ...step, evaluation }, readAll, inputs);
      return firstDifference(bodyOf(record), agreed);
    } catch (cause) {
      if (!(cause instanceof InputError) || sealedAssets(challenge).length === 0) throw cause;
      // Once the files are out, whatever else stops the check must be reported.
      if (await isAtHand(challenge, step.scores, readAll)) throw cause;
      const scoreId = step.scores[0]?.id;
      found.notChecked.push({ index: record.index, code: SEALED, message: cause.message, scoreId });
      return undefined;
    }
  }

  async function checkReveal(hash: string): Promise<undefined> {
    await loadObject(inputs.readObject, hash).catch((cause: unknown) => {
      if (!(cause instanceof InputError)) throw cause;
      const message = `It reveals an asset that does not match its commitment. ${cause.message}`;
      throw new InputError("WRONG_REVEAL", message, { cause });
    });
  }

  return async (record) => {
    if (record.type === "comparison") return checkComparison(record);
    if (record.type === "consensus") return checkAgreement(record);
    if (record.type === "build" && record.outcome.fingerprint !== undefined) {
      return checkFingerprint(record.submission, record.outcome.fingerprint);
    }
    if (record.type === "fingerprint" && record.fingerprint !== null) {
      return checkFingerprint(record.submission, record.fingerprint);
    }
    if (record.type === "amendment" && record.amendment.action === "reveal") {
      return checkReveal(record.amendment.asset);
    }
    if (record.type === "amendment" && record.amendment.action === "policy") {
      for (const hash of publicObjectsOf(record.amendment.policy)) {
        await loadObject(inputs.readObject, hash);
      }
    }
    return undefined;
  };
}
