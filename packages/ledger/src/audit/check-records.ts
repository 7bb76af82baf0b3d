import { hashJson } from "@tallyproof/core";
import type { OriginalityJudge } from "../decisions/originality.js";
import type { Policy } from "../records/policy.js";
import type { LedgerRecord } from "../records/record.js";
import { scoreId } from "../records/signed.js";
import { isRevealed } from "../state/reveals.js";
import type { LedgerState } from "../state/state.js";
import { checkDecisions } from "./check-decisions.js";
import { checkScore, type ScoreCheck, type ScoreJob, SEALED } from "./check-score.js";
import type { AuditMeans } from "./inputs.js";
import type { AuditProgress, IndexedJob } from "./progress.js";

/** Checks the records that follow `progress`, and adds to it. False if one breaks a rule. */
export async function checkRecords(
  progress: AuditProgress,
  records: readonly LedgerRecord[],
  means: AuditMeans,
  judge: OriginalityJudge,
): Promise<boolean> {
  const [first] = records;
  if (!first) return true;
  progress.hashes.push({ first: first.index, hashes: records.map(({ hash }) => hash) });
  const [, accepted] = await Promise.all([
    checkScores(progress, scoreJobs(progress.state, records), means),
    checkDecisions(progress, records, means, judge),
  ]);
  const reveals = records.some((it) => it.type === "amendment" && it.amendment.action === "reveal");
  if (reveals) await settleScores(progress, means);
  return accepted;
}

/** Tries again the scores whose evidence or rules were not at hand before. */
export function settleScores(progress: AuditProgress, means: AuditMeans): Promise<void> {
  const { state, unsettled } = progress;
  const due: IndexedJob[] = [];
  for (const each of unsettled.splice(0)) {
    // A whole season waits, and trying it again at every round would undo the cache.
    const waits = each.remark.code === SEALED && !isRevealed(state, each.job.challenge);
    if (waits) unsettled.push(each);
    else due.push(each.job);
  }
  return checkScores(progress, due, means);
}

async function checkScores(
  progress: AuditProgress,
  indexed: readonly IndexedJob[],
  means: AuditMeans,
): Promise<void> {
  if (indexed.length === 0) return;
  // Copied, since parts of a stored state cannot be sent to another thread.
  const jobs = JSON.parse(JSON.stringify(indexed)) as IndexedJob[];
  const checks = await (means.checkScores?.(jobs) ?? checkInTurn(jobs, means));
  for (const [position, job] of jobs.entries()) {
    const check = checks[position];
    if (!check) throw new RangeError("checkScores must give one result for each job.");
    noteScore(progress, job, check);
  }
}

/** A score that names no recorded policy or stage gets no job: replaying it refuses it. */
export function scoreJobs(state: LedgerState, records: readonly LedgerRecord[]): IndexedJob[] {
  const policies = new Map<string, Policy>(state.policies.map((policy) => [policy.hash, policy]));
  return records.flatMap((record) => {
    if (record.type === "amendment" && record.amendment.action === "policy") {
      policies.set(hashJson(record.amendment.policy), record.amendment.policy);
    }
    if (record.type !== "score") return [];
    const { format, formatVersion, type, time, previous, hash, ...score } = record;
    const policy = policies.get(score.claim.policyHash);
    const stage = policy?.stages.find(({ name }) => name === score.claim.stage);
    return policy && stage ? [{ ...score, challenge: policy.challenge, stage }] : [];
  });
}

async function checkInTurn(jobs: readonly ScoreJob[], means: AuditMeans): Promise<ScoreCheck[]> {
  const checks: ScoreCheck[] = [];
  for (const job of jobs) checks.push(await checkScore(job, means));
  return checks;
}

function noteScore(progress: AuditProgress, job: IndexedJob, check: ScoreCheck): void {
  if (check.status === "right" || check.status === "wrong") progress.scores++;
  if (check.status === "hidden") progress.hiddenRuns++;
  if (!("code" in check)) return;
  const [{ index, claim }, { code, message, status }] = [job, check];
  const remark = { index, code, message, validator: claim.validator, scoreId: scoreId(claim) };
  if (status === "wrong") progress.wrongScores.push(remark);
  else progress.unsettled.push({ job, remark, damaged: status === "damaged" });
}
