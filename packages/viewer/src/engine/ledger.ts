import { InputError } from "@tallyproof/core";
import { eachInParallel } from "@tallyproof/core/internal";
import {
  auditLedgerFolder,
  type AuditReport,
  LedgerError,
  ledgerRecordFormat,
  objectPath,
  type ScoreCheck,
  scoreId,
  type ScoreJob,
} from "@tallyproof/ledger";
import {
  emptyReading,
  findScoreRecord,
  type Reading,
  readOn,
  scoreJobs,
  startAtCheckpoint,
} from "@tallyproof/ledger/internal";
import { type Board, boardOf } from "./board.js";
import { challenges, type JobChecker, type JobFiles } from "./check-job.js";
import { type InputFile, readBytes } from "./input.js";
import { type LedgerFiles, ledgerFiles, recordPath } from "./ledger-files.js";
import { STATUS_OF_CHECK, viewLedgerRun } from "./ledger-run.js";
import { type MinerView, viewMiner } from "./miner.js";
import type { RunView, Status } from "./run-view.js";

/** How an audit's scores get checked, and who hears of each. */
export interface AuditHelpers {
  /** How many calls of `check` may be under way at once. */
  readonly lanes: number;
  readonly check: JobChecker;
  readonly onChecked: (scoreId: string, status: Status) => void;
  /** Begin at the first record and not at the checkpoint, unless the page holds only an excerpt. */
  readonly whole?: boolean;
}

export interface AuditOutcome {
  readonly report: AuditReport;
  /** Up to the first record that the audit refused. Absent if that is the very first. */
  readonly board?: Board;
}

export interface OpenLedger {
  /** From the records alone, for showing at once. Nothing in it is proved until `audit` ends. */
  readonly board: Board;
  /** Whether one of its records was refused already. */
  readonly isBroken: boolean;
  audit(helpers: AuditHelpers): Promise<AuditOutcome>;
  miner(submissionId: string): MinerView;
  run(scoreId: string): Promise<RunView>;
}

/**
 * From the checkpoint, if there is one that can be read, to the first record that is refused. The
 * audit says why, and checks signatures.
 */
async function readLatest(folder: LedgerFiles): Promise<{ reading: Reading; isBroken: boolean }> {
  const start = await startAtCheckpoint(folder, true).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
  });
  const reading = start?.reading ?? emptyReading();
  try {
    await readOn(folder, reading, { trustSignatures: ["amendment", "submission", "score"] });
  } catch (error) {
    if (!(error instanceof LedgerError) || error.index === 1) throw error;
    return { reading, isBroken: true };
  }
  return { reading, isBroken: false };
}

/** The state keeps no signatures, so a run's job comes from its record. */
async function jobOf(
  folder: LedgerFiles,
  { state, cursor }: Reading,
  id: string,
): Promise<ScoreJob> {
  const index = state.scores.get(id)?.index;
  if (index === undefined) throw new InputError("UNKNOWN_SCORE", "This ledger has no such run.");
  const apart = folder.file(recordPath(index));
  const record = apart
    ? ledgerRecordFormat.parse(await readBytes(apart), apart.path)
    : await findScoreRecord(folder, index, cursor.segment);
  const [job] = scoreJobs(state, record ? [record] : []);
  if (job && scoreId(job.claim) === id) return job;
  throw new InputError(
    "MISSING_FILE",
    "This run's record is not here. Open the ledger's whole folder.",
  );
}

/** Opens the ledger that begins with `entry` on its latest round. The rest of it is among `files`. */
export async function openLedger(
  entry: InputFile,
  files: readonly InputFile[],
  otherFiles: readonly string[] = [],
): Promise<OpenLedger> {
  const folder = ledgerFiles(entry, files);
  const { reading, isBroken } = await readLatest(folder);
  const file = "blob" in entry ? entry.path : undefined;
  const origin = { file, otherFiles, isExcerpt: folder.isExcerpt };
  // The audit can refuse a record that the first reading took.
  let shown = reading.state;

  function filesOf({ claim, challenge }: ScoreJob): JobFiles {
    const assets = Object.values(challenge.assets ?? {}).map(({ hash }) => hash);
    return new Map(
      [claim.evidenceHash, ...assets].map((hash) => [hash, folder.file(objectPath(hash))]),
    );
  }

  async function checkScores(
    jobs: readonly ScoreJob[],
    { lanes, check, onChecked }: AuditHelpers,
  ): Promise<ScoreCheck[]> {
    const checks: ScoreCheck[] = [];
    // Newest first, since those are the runs that a reader opens.
    await eachInParallel([...jobs.entries()].reverse(), lanes, async ([position, job]) => {
      const result = await check(job, filesOf(job));
      checks[position] = result;
      onChecked(scoreId(job.claim), STATUS_OF_CHECK[result.status]);
    });
    return checks;
  }

  return {
    board: boardOf(reading.state, origin, reading.takenOnTrust),
    isBroken,
    async audit(helpers) {
      const checkpoint = helpers.whole && !folder.isExcerpt ? undefined : reading.takenOnTrust;
      const { report, state } = await auditLedgerFolder(folder, {
        challenges,
        now: new Date().toISOString(),
        fromCheckpoint: checkpoint?.hash,
        checkScores: (jobs) => checkScores(jobs, helpers),
      });
      if (state.length === 0) return { report };
      shown = state;
      return { report, board: boardOf(state, origin, checkpoint) };
    },
    miner: (id) => viewMiner(shown, id),
    async run(id) {
      const job = await jobOf(folder, reading, id);
      return viewLedgerRun(job, filesOf(job));
    },
  };
}
