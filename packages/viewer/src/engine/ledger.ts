import { InputError } from "@tallyproof/core";
import {
  auditLedger,
  type AuditReport,
  formatRecord,
  LedgerError,
  type LedgerState,
  objectPath,
  readLedger,
  readLog,
  type ScoreCheck,
  scoreId,
  type ScoreJob,
} from "@tallyproof/ledger";
import { type Board, boardOf } from "./board.js";
import { challenges, type JobChecker } from "./check-job.js";
import { type InputFile, readBytes } from "./input.js";
import { STATUS_OF_CHECK, viewLedgerRun } from "./ledger-run.js";
import type { RunView, Status } from "./run-view.js";

/** How an audit's scores get checked, and who hears of each. */
export interface AuditHelpers {
  /** How many calls of `check` may be under way at once. */
  readonly lanes: number;
  readonly check: JobChecker;
  readonly onChecked: (scoreId: string, status: Status) => void;
}

export interface AuditOutcome {
  readonly report: AuditReport;
  /** Up to the first record that the audit refused. Absent if that is the very first. */
  readonly board?: Board;
}

export interface OpenLedger {
  /** From the records alone, for showing at once. Nothing in it is proved until `audit` ends. */
  readonly board: Board;
  audit(helpers: AuditHelpers): Promise<AuditOutcome>;
  run(scoreId: string): Promise<RunView>;
}

/** The state before the first record that is refused. The audit says why, and checks signatures. */
function readableState(ledger: string | Uint8Array): LedgerState {
  try {
    return readLedger(ledger, { trustSignatures: ["amendment", "submission", "score"] });
  } catch (error) {
    if (!(error instanceof LedgerError) || error.index === 1) throw error;
    const before = readLog(ledger).records.slice(0, error.index - 1);
    return readableState(before.map(formatRecord).join(""));
  }
}

function jobOf(ledger: Uint8Array, state: LedgerState): (id: string) => ScoreJob {
  let records: ReturnType<typeof readLog>["records"] | undefined;
  return (id) => {
    // The state keeps no signatures.
    records ??= readLog(ledger).records;
    const score = state.scores.get(id);
    const record = score && records[score.index - 1];
    const policy = state.policies.find(({ hash }) => hash === score?.policyHash);
    const stage = policy?.stages.find(({ name }) => name === score?.stage);
    if (record?.type !== "score" || !policy || !stage) {
      throw new InputError("UNKNOWN_SCORE", "This ledger has no such run.");
    }
    return { claim: record.claim, signature: record.signature, challenge: policy.challenge, stage };
  };
}

/** Opens the ledger in `file`, whose objects are among `files`. */
export async function openLedger(
  file: InputFile,
  files: readonly InputFile[],
): Promise<OpenLedger> {
  const ledger = await readBytes(file);
  const state = readableState(ledger);
  const folder = file.path.replace(/[^/]*$/, "");
  const byPath = new Map(files.map((each) => [each.path, each]));
  const objectFile = (hash: string): InputFile | undefined => byPath.get(folder + objectPath(hash));
  const findJob = jobOf(ledger, state);

  async function checkScores(
    jobs: readonly ScoreJob[],
    { lanes, check, onChecked }: AuditHelpers,
  ): Promise<ScoreCheck[]> {
    const checks: ScoreCheck[] = [];
    // Newest first, since those are the runs that a reader opens.
    const queue = [...jobs.entries()].reverse().values();
    async function lane(): Promise<void> {
      for (const [position, job] of queue) {
        const result = await check(job, objectFile(job.claim.evidenceHash));
        checks[position] = result;
        onChecked(scoreId(job.claim), STATUS_OF_CHECK[result.status]);
      }
    }
    await Promise.all(Array.from({ length: lanes }, lane));
    return checks;
  }

  return {
    board: boardOf(state),
    async audit(helpers) {
      const { report, state: audited } = await auditLedger({
        ledger,
        challenges,
        async readObject(hash) {
          const found = objectFile(hash);
          return found && readBytes(found);
        },
        checkScores: (jobs) => checkScores(jobs, helpers),
      });
      return { report, board: audited.length > 0 ? boardOf(audited) : undefined };
    },
    async run(id) {
      const job = findJob(id);
      return viewLedgerRun(job, objectFile(job.claim.evidenceHash));
    },
  };
}
