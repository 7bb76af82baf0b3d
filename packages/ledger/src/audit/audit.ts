import { createOriginalityJudge } from "../decisions/originality.js";
import { shortId } from "../errors.js";
import { type LedgerLog, readLog } from "../records/log.js";
import type { LedgerState } from "../state/state.js";
import { checkChain, checkSubnet } from "./check-chain.js";
import { remarkOf } from "./check-decisions.js";
import { checkRecords } from "./check-records.js";
import { SEALED } from "./check-score.js";
import { checkSeals } from "./check-seals.js";
import type { AuditInputs } from "./inputs.js";
import { type AuditProgress, indexOf, startAudit } from "./progress.js";
import type { AuditReport, Remark } from "./report.js";
import { takenOnTrust } from "./trusted.js";

/** An audit's report, with the ledger's state up to the first record that breaks a rule. */
export interface Audit {
  readonly report: AuditReport;
  readonly state: LedgerState;
}

/**
 * Recomputes a ledger: the chain of records, the signatures, each seed, each run's score, the
 * originality decisions, consensus and weights. A wrong ledger is a report, not an error.
 * `auditLedgerFolder` does the same for one of many segments.
 *
 * @throws `InputError` `WRONG_SUBNET` for a chain export of another subnet.
 */
export async function auditLedger(inputs: AuditInputs): Promise<Audit> {
  const log = readLog(inputs.ledger);
  const progress = startAudit();
  const { state } = progress;
  checkSubnet(state, log.records, inputs.chain ?? []);
  const judge = createOriginalityJudge(state, inputs.readObject);
  await checkRecords(progress, log.records, inputs, judge);
  return { report: reportOf(progress, { ...log, length: log.records.length }, inputs), state };
}

/** How reading ended. */
export interface AuditEnd extends Omit<LedgerLog, "records"> {
  /** How many records were read. */
  readonly length: number;
  /** It stopped at a broken rule, so later records may have the known head. */
  readonly stoppedEarly?: boolean;
  readonly notes?: readonly Remark[];
}

export function reportOf(
  progress: AuditProgress,
  end: AuditEnd,
  means: Pick<AuditInputs, "head" | "chain" | "now">,
): AuditReport {
  const { state, takenOnTrust: checkpoint } = progress;
  const chain = checkChain(progress.chainFacts, means.chain ?? []);
  const pinned = means.head ? indexOf(progress, means.head) : 0;
  const seals = checkSeals(progress, means.now);
  const problems = [...progress.problems, ...chain.problems, ...seals.problems];
  const notChecked = progress.notChecked.filter(({ code }) => code !== SEALED);
  const notes = [...conflictsIn(state), ...(end.notes ?? []), ...seals.notes];
  for (const { remark, damaged } of progress.unsettled) {
    if (remark.code !== SEALED) (damaged ? problems : notChecked).push(remark);
  }

  const conflicting = new Set(notes.map(({ scoreId }) => scoreId));
  for (const remark of progress.wrongScores) {
    const { scoreId = "", message } = remark;
    const counts = state.scores.get(scoreId)?.voided === undefined && !conflicting.has(scoreId);
    if (counts) problems.push(remark);
    else notes.push({ ...remark, message: `${message} It no longer counts.` });
  }

  const index = end.length + 1;
  if (end.error) problems.push(remarkOf(end.error));
  else if (end.length === 0) problems.push({ index, code: "EMPTY", message: "It is missing." });
  else if (means.head && pinned === 0 && !end.stoppedEarly) {
    const message = "No record has the known head hash: the ledger was rewritten or cut short.";
    const unless = `${message} Or it lies before the checkpoint, which was taken on trust.`;
    if (checkpoint) notChecked.push({ index, code: "HEAD_NOT_FOUND", message: unless });
    else problems.push({ index, code: "WRONG_HEAD", message });
  }
  if (end.tornLine !== undefined) {
    notes.push({ index, code: "TORN_LINE", message: "Its line is unfinished, and was set aside." });
  }

  const isSealed = seals.assets.length > 0;
  const atBest = isSealed ? "sealed" : "verified";
  return {
    verdict: problems.length > 0 ? "failed" : notChecked.length > 0 ? "incomplete" : atBest,
    ...(isSealed && { sealed: seals.assets }),
    head: state.head,
    checkpoint: progress.confirmedCheckpoint,
    checked: {
      records: state.length - (checkpoint?.length ?? 0),
      rounds: progress.rounds,
      scores: progress.scores,
      comparisons: progress.comparisons,
    },
    problems: byIndex(problems),
    notChecked: byIndex(notChecked),
    notes: byIndex(notes),
    trusted: takenOnTrust(state, {
      checkpointed: checkpoint?.length ?? 0,
      records: end.length - pinned,
      blocks: chain.unseenBlocks,
      snapshots: chain.unseenSnapshots,
      sources: progress.unseenSources.length,
      hiddenRuns: progress.hiddenRuns,
      sealedRuns: seals.waiting,
    }),
  };
}

function byIndex(remarks: readonly Remark[]): Remark[] {
  return remarks.map((remark) => ({ ...remark })).sort((a, b) => a.index - b.index);
}

function conflictsIn({ submissions }: LedgerState): Remark[] {
  return [...submissions.values()]
    .flatMap(({ evaluations }) => evaluations.flatMap(({ seats }) => [...seats.values()].flat()))
    .flatMap(({ scores }) => (scores.length > 1 ? scores : []))
    .map(({ index, id, validator, submission }) => ({
      index,
      code: "CONFLICT",
      message: `Validator ${validator} signed two scores for submission ${shortId(submission)}. Neither counts.`,
      validator,
      scoreId: id,
    }));
}
