import { availableParallelism } from "node:os";
import { InputError, type SourceFile } from "@tallyproof/core";
import {
  type Audit,
  type AuditInputs,
  auditLedger,
  chainFormat,
  checkScore,
  type ScoreCheck,
  type ScoreJob,
} from "@tallyproof/ledger";
import { readSubmission } from "@tallyproof/sandbox";
import { folderShelf, readSource } from "@tallyproof/validator";
import type { Context } from "../command.js";
import { openLedgerFolder } from "../files/ledger-folder.js";
import { listFolder } from "../files/list-folder.js";
import { readFormat } from "../files/read-input.js";
import { type AuditPlaces, openScoreSources } from "./score-sources.js";
import { checkOnThreads } from "./worker-pool.js";

// A thread takes as long to start and warm up as this many runs take to check.
const SCORES_WORTH_A_THREAD = 16;

/** The flags of `verify` that say what to check, and with what. */
export interface AuditFlags extends AuditPlaces {
  readonly head?: string;
  readonly chain?: readonly string[];
  readonly sources?: string;
  readonly jobs?: number;
}

/** Audits the ledger at a location, on all cores if it is large enough to gain by that. */
export async function runAudit(flags: AuditFlags, context: Context): Promise<Audit> {
  const { location, plugin, head, jobs: maxThreads = availableParallelism() } = flags;
  const places = { location, plugin, private: flags.private };
  if (places.private !== undefined) await listFolder(places.private);
  const ledger = await (await openLedgerFolder(location)).readLedger();
  const sources = await openScoreSources(places);

  async function checkScores(jobs: readonly ScoreJob[]): Promise<ScoreCheck[]> {
    const progress = (done: number): void => {
      context.progress("Checking scores", done, jobs.length);
    };
    const threads = Math.min(maxThreads, Math.floor(jobs.length / SCORES_WORTH_A_THREAD));
    if (threads > 1) return checkOnThreads(jobs, threads, places, progress);
    const checks: ScoreCheck[] = [];
    for (const job of jobs) progress(checks.push(await checkScore(job, sources)));
    return checks;
  }

  const chain = await Promise.all((flags.chain ?? []).map((path) => readFormat(chainFormat, path)));
  return auditLedger({
    ...sources,
    ledger,
    head,
    chain,
    checkScores,
    readSource: await sourceFinder(flags),
  });
}

/** Finds sources by their hash, in a folder of submissions and then in the private folder. */
async function sourceFinder(flags: AuditFlags): Promise<AuditInputs["readSource"]> {
  const pathByHash = new Map<string, string>();
  for (const path of flags.sources === undefined ? [] : await listFolder(flags.sources)) {
    try {
      pathByHash.set((await readSubmission(path)).hash, path);
    } catch (error) {
      // What is no submission matches none, and the report counts those that had no source.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return async (hash): Promise<readonly SourceFile[] | undefined> => {
    const path = pathByHash.get(hash);
    if (path !== undefined) return (await readSubmission(path)).files;
    return flags.private === undefined ? undefined : readSource(folderShelf(flags.private), hash);
  };
}
