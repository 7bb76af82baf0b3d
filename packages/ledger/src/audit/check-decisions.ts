import { hashJson, InputError } from "@tallyproof/core";
import { RULES_NOT_AT_HAND } from "../challenges/challenge-rules.js";
import { agreedConsensus } from "../challenges/judge-evidence.js";
import { evaluationStep } from "../decisions/evaluation.js";
import { createOriginalityJudge } from "../decisions/originality.js";
import { lastScored } from "../decisions/standing.js";
import { LedgerError } from "../errors.js";
import { loadObject } from "../objects.js";
import { bodyOf, type LedgerRecord } from "../records/record.js";
import { findEvaluation } from "../state/evaluations.js";
import { firstDifference } from "../state/refusal.js";
import { applyRecord } from "../state/replay.js";
import { emptyLedger, type LedgerState, openRound } from "../state/state.js";
import type { AuditInputs } from "./inputs.js";
import type { Remark } from "./report.js";

/** What replaying the records found. `state` ends before the first record that breaks a rule. */
export interface DecisionsCheck {
  readonly state: LedgerState;
  readonly problems: Remark[];
  readonly notChecked: Remark[];
  comparisons: number;
  /** How many fingerprints were not made again, for want of their source. */
  unseenSources: number;
}

/** A remark on the record that a ledger refused. */
export function remarkOf({ index, code, problem }: LedgerError): Remark {
  return { index, code, message: problem };
}

/** Replays the records, and makes again each decision that rests on a stored object. */
export async function checkDecisions(
  records: readonly LedgerRecord[],
  inputs: AuditInputs,
): Promise<DecisionsCheck> {
  const found: DecisionsCheck = {
    state: emptyLedger(),
    problems: [],
    notChecked: [],
    comparisons: 0,
    unseenSources: 0,
  };
  const differenceOf = objectChecker(found, inputs);
  const { state, problems, notChecked } = found;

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
      break;
    }
  }
  return found;
}

function objectChecker(
  found: DecisionsCheck,
  inputs: AuditInputs,
): (record: LedgerRecord) => Promise<string | undefined> {
  const { state } = found;
  const judge = createOriginalityJudge(state, inputs.readObject);

  async function checkFingerprint(id: string, hash: string): Promise<string | undefined> {
    await loadObject(inputs.readObject, hash);
    const files = await inputs.readSource?.(state.submissions.get(id)?.sourceHash ?? "");
    if (!files) found.unseenSources++;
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
    const isPublic = evaluation.round.policy.challenge.evidence === "public";
    const read = isPublic ? inputs.readObject : inputs.readPrivate;
    const step = round && evaluation.round.seedBlock && evaluationStep(evaluation, round);
    if (!read || step?.kind !== "agree") return undefined;
    const agreed = await agreedConsensus({ ...step, evaluation }, read, inputs);
    return firstDifference(bodyOf(record), agreed);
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
    if (record.type === "amendment" && record.amendment.action === "policy") {
      const { kit, background } = record.amendment.policy.originality;
      for (const hash of [kit, background]) if (hash) await loadObject(inputs.readObject, hash);
    }
    return undefined;
  };
}
