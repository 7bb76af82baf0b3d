import { hashJson } from "@tallyproof/core";
import { shortId } from "../errors.js";
import { readLog } from "../records/log.js";
import type { Policy } from "../records/policy.js";
import type { LedgerRecord } from "../records/record.js";
import { scoreId } from "../records/signed.js";
import type { LedgerState } from "../state/state.js";
import { checkChain } from "./check-chain.js";
import { checkDecisions, remarkOf } from "./check-decisions.js";
import { checkScore, type ScoreCheck, type ScoreJob } from "./check-score.js";
import type { AuditInputs } from "./inputs.js";
import type { AuditReport, Remark } from "./report.js";
import { takenOnTrust } from "./trusted.js";

/** An audit's report, with the ledger's state up to the first record that breaks a rule. */
export interface Audit {
  readonly report: AuditReport;
  readonly state: LedgerState;
}

interface IndexedJob extends ScoreJob {
  readonly index: number;
}

/**
 * Recomputes a ledger: the chain of records, the signatures, each seed, each run's score, the
 * originality decisions, consensus and weights. A wrong ledger is a report, not an error.
 *
 * @throws `InputError` `WRONG_SUBNET` for a chain export of another subnet.
 */
export async function auditLedger(inputs: AuditInputs): Promise<Audit> {
  const { records, tornLine, error } = readLog(inputs.ledger);
  const chain = checkChain(records, inputs.chain ?? []);
  const jobs = scoreJobs(records);
  const [checks, decisions] = await Promise.all([
    inputs.checkScores?.(jobs) ?? checkInTurn(jobs, inputs),
    checkDecisions(records, inputs),
  ]);
  const { state } = decisions;
  const scores = remarksOnScores(state, jobs, checks);
  const pinned = records.findIndex(({ hash }) => hash === inputs.head) + 1;

  const problems = [...decisions.problems, ...scores.problems, ...chain.problems];
  const index = records.length + 1;
  if (error) problems.push(remarkOf(error));
  else if (records.length === 0) problems.push({ index, code: "EMPTY", message: "It is missing." });
  else if (inputs.head !== undefined && pinned === 0) {
    const message = "No record has the known head hash: the ledger was rewritten or cut short.";
    problems.push({ index, code: "WRONG_HEAD", message });
  }
  const torn = { index, code: "TORN_LINE", message: "Its line is unfinished, and was set aside." };

  const notChecked = [...decisions.notChecked, ...scores.notChecked];
  const count = (...statuses: ScoreCheck["status"][]): number =>
    checks.filter(({ status }) => statuses.includes(status)).length;
  const report: AuditReport = {
    verdict: problems.length > 0 ? "failed" : notChecked.length > 0 ? "incomplete" : "verified",
    head: state.head,
    checked: {
      records: state.length,
      rounds: state.rounds.filter(({ closed }) => closed).length,
      scores: count("right", "wrong"),
      comparisons: decisions.comparisons,
    },
    problems: byIndex(problems),
    notChecked: byIndex(notChecked),
    notes: byIndex(tornLine === undefined ? scores.notes : [...scores.notes, torn]),
    trusted: takenOnTrust(state, {
      records: records.length - pinned,
      blocks: chain.unseenBlocks,
      snapshots: chain.unseenSnapshots,
      sources: decisions.unseenSources,
      hiddenRuns: count("hidden"),
    }),
  };
  return { report, state };
}

function byIndex(remarks: readonly Remark[]): Remark[] {
  return remarks.toSorted((a, b) => a.index - b.index);
}

/** A score that names no recorded policy or stage gets no job: replaying it refuses it. */
function scoreJobs(records: readonly LedgerRecord[]): IndexedJob[] {
  const policies = new Map<string, Policy>();
  return records.flatMap((record) => {
    if (record.type === "amendment" && record.amendment.action === "policy") {
      policies.set(hashJson(record.amendment.policy), record.amendment.policy);
    }
    if (record.type !== "score") return [];
    const { index, claim, signature } = record;
    const policy = policies.get(claim.policyHash);
    const stage = policy?.stages.find(({ name }) => name === claim.stage);
    return policy && stage ? [{ index, claim, signature, challenge: policy.challenge, stage }] : [];
  });
}

async function checkInTurn(jobs: readonly ScoreJob[], inputs: AuditInputs): Promise<ScoreCheck[]> {
  const checks: ScoreCheck[] = [];
  for (const job of jobs) checks.push(await checkScore(job, inputs));
  return checks;
}

type ScoreRemarks = Record<"problems" | "notChecked" | "notes", Remark[]>;

function remarksOnScores(
  state: LedgerState,
  jobs: readonly IndexedJob[],
  checks: readonly ScoreCheck[],
): ScoreRemarks {
  const remarks: ScoreRemarks = { problems: [], notChecked: [], notes: conflictsIn(state) };
  const conflicting = new Set(remarks.notes.map((remark) => remark.scoreId));
  for (const [position, { index, claim }] of jobs.entries()) {
    const check = checks[position];
    if (!check) throw new RangeError("checkScores must give one result for each job.");
    if (!("code" in check)) continue;
    const { code, message, status } = check;
    const remark = { index, code, message, validator: claim.validator, scoreId: scoreId(claim) };
    const voided = state.scores.get(remark.scoreId)?.voided !== undefined;
    if (status === "wrong" && (voided || conflicting.has(remark.scoreId))) {
      remarks.notes.push({ ...remark, message: `${message} It no longer counts.` });
    } else {
      remarks[status === "not-checked" ? "notChecked" : "problems"].push(remark);
    }
  }
  return remarks;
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
