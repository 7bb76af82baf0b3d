import { InputError } from "@tallyproof/core";
import { createOriginalityJudge, type OriginalityJudge } from "../decisions/originality.js";
import {
  type Checkpoint,
  findCheckpoint,
  loadCheckpoint,
  startAtCheckpoint,
} from "../folder/checkpoint.js";
import type { StartOptions } from "../folder/read-folder.js";
import { type LedgerFolder, readSegments } from "../folder/read-segments.js";
import { isSameGraph } from "../folder/same-graph.js";
import type { LedgerHead } from "../records/log.js";
import { type Audit, type AuditEnd, reportOf } from "./audit.js";
import { type ChainFact, checkSubnet } from "./check-chain.js";
import { checkRecords, settleScores } from "./check-records.js";
import type { AuditMeans } from "./inputs.js";
import { type AuditProgress, hashAt, startAudit } from "./progress.js";
import type { Remark } from "./report.js";

/** What an audit of a folder is given. `checkScores` is called once for each batch of records. */
export type FolderAuditInputs = Omit<AuditMeans, "readObject">;

/** The audit of a folder. */
export interface FolderAudit extends Audit {
  /** The hash of the record with this index, unless it lies before the checkpoint or past the end. */
  readonly hashAt: (index: number) => string | undefined;
  /** What the records that it read say of the chain, to be checked against a node. */
  chainFacts(): readonly ChainFact[];
}

/**
 * Does what `auditLedger` does for a ledger of any length, streaming its segments. It also checks
 * that the folder's checkpoint says what the records do.
 *
 * @throws `InputError` `NO_LEDGER` or `WRONG_SUBNET`.
 */
export async function auditLedgerFolder(
  folder: LedgerFolder,
  inputs: FolderAuditInputs & StartOptions,
): Promise<FolderAudit> {
  const start = await startAtCheckpoint(folder, inputs.fromCheckpoint);
  const auditor = new Auditor(folder, startAudit(start?.reading));
  return auditor.conclude(await auditor.checkOn(inputs), inputs);
}

/** An audit that can go on whenever its folder has grown. */
export class Auditor {
  readonly #judge: OriginalityJudge;

  constructor(
    readonly folder: LedgerFolder,
    readonly progress: AuditProgress,
  ) {
    this.#judge = createOriginalityJudge(progress.state, folder.readObject);
  }

  /** Checks the records that are new. It must not be called again once it has stopped early. */
  async checkOn(inputs: FolderAuditInputs, seen?: LedgerHead): Promise<AuditEnd> {
    const { folder, progress } = this;
    const means = { ...inputs, readObject: folder.readObject };
    const notes: Remark[] = [];
    const noting = (error: unknown): undefined => {
      if (!(error instanceof InputError)) throw error;
      const message = `The checkpoint was not checked. ${error.message}`;
      notes.push({ index: progress.cursor.length, code: error.code, message });
    };
    let due = await findCheckpoint(folder).catch(noting);
    if ([progress.confirmedCheckpoint, progress.takenOnTrust?.hash].includes(due?.hash)) {
      due = undefined;
    }
    const checkIfDue = async (): Promise<void> => {
      if (due?.length !== progress.cursor.length) return;
      await this.#check(due).catch(noting);
      due = undefined;
    };

    await settleScores(progress, means);
    await checkIfDue();
    let end: AuditEnd = { length: progress.cursor.length };
    const options = { seen, pauseAt: due?.length };
    for await (const { records, cursor, ...rest } of readSegments(
      folder,
      progress.cursor,
      options,
    )) {
      checkSubnet(progress.state, records, inputs.chain ?? []);
      end = { ...rest, length: cursor.length };
      if (!(await checkRecords(progress, records, means, this.#judge))) {
        return { ...end, notes, stoppedEarly: true };
      }
      progress.cursor = cursor;
      await checkIfDue();
    }
    if (due && !end.error) {
      const problem = `It is of record ${due.length}, which this audit did not pass.`;
      noting(new InputError("UNCHECKED_CHECKPOINT", problem));
    }
    return { ...end, notes };
  }

  conclude(end: AuditEnd, inputs: FolderAuditInputs): FolderAudit {
    const { progress } = this;
    const report = reportOf(progress, end, inputs);
    return {
      report,
      state: progress.state,
      hashAt: (index) => hashAt(progress, index),
      chainFacts: () => progress.chainFacts.flat(),
    };
  }

  async #check(checkpoint: Checkpoint): Promise<void> {
    const { progress } = this;
    const { reading, graph } = await loadCheckpoint(this.folder, checkpoint);
    // A line lies further on in a copy whose line ends were changed.
    const offset = Math.min(reading.cursor.offset, progress.cursor.offset);
    if (isSameGraph(graph, { state: progress.state, cursor: { ...progress.cursor, offset } })) {
      progress.confirmedCheckpoint = checkpoint.hash;
      return;
    }
    const message = "The keeper's checkpoint at this record is not what the records add up to.";
    progress.problems.push({ index: checkpoint.length, code: "FALSE_CHECKPOINT", message });
  }
}
