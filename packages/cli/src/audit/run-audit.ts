import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { InputError, type SourceFile } from "@tallyproof/core";
import {
  type AuditInputs,
  chainFormat,
  checkScore,
  type FolderAudit,
  type ScoreCheck,
  type ScoreJob,
} from "@tallyproof/ledger";
import { readSubmission } from "@tallyproof/sandbox";
import { folderShelf, readSource } from "@tallyproof/validator";
import type { Context } from "../command.js";
import { follow, type FollowFlags } from "../files/ledger-folder.js";
import { listFolder } from "../files/list-folder.js";
import { readFormat } from "../files/read-input.js";
import { type AuditPlaces, openScoreSources } from "./score-sources.js";
import { WorkerPool } from "./worker-pool.js";

// A thread takes as long to start and warm up as this many runs take to check.
const SCORES_WORTH_A_THREAD = 16;
// V8 lets its heap reach three times what is in use, which for years of state is over a gigabyte.
const SCORES_WORTH_A_TIGHT_HEAP = 5000;

/** The flags of `verify` that say what to check, and with what. */
export interface AuditFlags extends AuditPlaces, FollowFlags {
  readonly head?: string;
  readonly chain?: readonly string[];
  readonly sources?: string;
  readonly jobs?: number;
}

/** Audits the ledger at a location, on all cores if it is large enough to gain by that. */
export async function runAudit(flags: AuditFlags, context: Context): Promise<FolderAudit> {
  const { location, plugin, head, jobs: maxThreads = availableParallelism() } = flags;
  const places = { location, plugin, private: flags.private };
  if (places.private !== undefined) await listFolder(places.private);
  const follower = await follow(location, flags, context);
  const sources = await openScoreSources(places);
  const pool = new WorkerPool(places);
  let [done, known] = [0, 0];
  const count = (): void => {
    context.progress("Checking scores", ++done, known);
  };

  async function checkScores(jobs: readonly ScoreJob[]): Promise<ScoreCheck[]> {
    known += jobs.length;
    if (known > SCORES_WORTH_A_TIGHT_HEAP) setFlagsFromString("--heap-growing-percent=10");
    const threads = Math.min(maxThreads, Math.floor(known / SCORES_WORTH_A_THREAD));
    if (threads > 1) {
      pool.growTo(threads);
      return pool.check(jobs, count);
    }
    const checks: ScoreCheck[] = [];
    for (const job of jobs) {
      checks.push(await checkScore(job, sources));
      count();
    }
    return checks;
  }

  const chain = await Promise.all((flags.chain ?? []).map((path) => readFormat(chainFormat, path)));
  const readSource = await sourceFinder(flags);
  try {
    return await follower.audit({
      ...sources,
      head,
      now: new Date().toISOString(),
      chain,
      checkScores,
      readSource,
    });
  } finally {
    await pool.close();
  }
}

/** Finds sources by their hash, in a folder of submissions and then in the private folder. */
async function sourceFinder(flags: AuditFlags): Promise<AuditInputs["readSource"]> {
  if ((flags.sources ?? flags.private) === undefined) return undefined;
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
