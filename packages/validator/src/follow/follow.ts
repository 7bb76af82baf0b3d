import { hashJson } from "@tallyproof/core";
import { checkObject, checkOptions } from "@tallyproof/core/internal";
import {
  type FolderAudit,
  type FolderAuditInputs,
  LedgerError,
  type LedgerFolder,
  type LedgerState,
  type StartOptions,
} from "@tallyproof/ledger";
import {
  Auditor,
  type AuditProgress,
  awaitsReveal,
  emptyReading,
  type Reading,
  readOn,
  shortId,
  startAtCheckpoint,
  startAudit,
  StoredGraph,
} from "@tallyproof/ledger/internal";
import { FollowerCache } from "./follower-cache.js";
import { openLedgerFolder } from "./open-folder.js";

/** Options of {@link followLedger}. */
export interface FollowOptions extends StartOptions {
  /**
   * A folder in which to keep what has been checked, for the next process. One serves any number
   * of ledgers. Whoever can write to it can change results. Default: keep it in memory only.
   */
  readonly cache?: string;
  /** Hears what a user should know but changes no result, such as that a checkpoint was trusted. */
  readonly onNote?: (message: string) => void;
}

/**
 * Reads one ledger again and again, fetching and checking only what has been added. A state that
 * it returned may be changed by its next call.
 */
export interface LedgerFollower {
  readonly folder: LedgerFolder;
  /**
   * Checks the hashes, the signatures and all that follows from the records, as `readLedger` does.
   *
   * @throws `LedgerError`, which is `HISTORY_REWRITTEN` or `HISTORY_SHORTENED` for a host that no
   *   longer has a record that it showed before.
   */
  read(): Promise<LedgerState>;
  /** Recomputes everything, as `auditLedger` does. The report is of the whole ledger. */
  audit(inputs: FolderAuditInputs): Promise<FolderAudit>;
}

/** What has been checked, and how much of that is stored. */
interface Held<Root extends Reading> {
  readonly root: Root;
  readonly graph: StoredGraph;
  readonly key: string;
  saved: string | undefined;
}

const CHANGED_HISTORY: ReadonlySet<string> = new Set(["HISTORY_REWRITTEN", "HISTORY_SHORTENED"]);

/**
 * Follows the ledger at a URL or in a folder.
 *
 * @example
 * const follower = await followLedger("https://example.org/subnet", { cache: "cache" });
 * const { report, state } = await follower.audit({ challenges: [harnessRules()] });
 */
export async function followLedger(
  location: string,
  options?: FollowOptions,
): Promise<LedgerFollower> {
  const follower = new Follower(await openLedgerFolder(location), checkOptions("options", options));
  let last: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return (last = last.then(work, work));
  }
  return {
    folder: follower.folder,
    read: () => inTurn(() => follower.read()),
    audit: (inputs) => inTurn(() => follower.audit(checkObject("inputs", inputs))),
  };
}

class Follower {
  readonly #cache: FollowerCache;
  // Each is taken out while it is worked on, and put back only if all went well.
  #reading: Held<Reading> | undefined;
  #auditing: { held: Held<AuditProgress>; auditor: Auditor } | undefined;

  constructor(
    readonly folder: LedgerFolder,
    private readonly options: FollowOptions,
  ) {
    this.#cache = new FollowerCache(folder, options.cache, (message) => options.onNote?.(message));
  }

  async read(): Promise<LedgerState> {
    const held = this.#reading ?? (await this.#load("state", "", (reading) => reading));
    this.#reading = undefined;
    try {
      await readOn(this.folder, held.root, { seen: this.#cache.seen });
    } catch (error) {
      if (error instanceof LedgerError && this.#startsOver(error)) return this.read();
      throw error;
    }
    await this.#keep("state", held);
    this.#reading = held;
    return held.root.state;
  }

  async audit(inputs: FolderAuditInputs): Promise<FolderAudit> {
    const { held, auditor } = await this.#auditorFor(inputs);
    const { state, cursor: from, problems, notChecked } = held.root;
    const end = await auditor.checkOn(inputs, this.#cache.seen);
    if (end.error && this.#startsOver(end.error)) return this.audit(inputs);
    const unchecked = notChecked.filter((remark) => !awaitsReveal(state, remark));
    if (unchecked.some(({ index }) => index <= from.length)) {
      // Agreements that were kept as sealed are revealed, and only a replay can check them.
      const anew = await this.#begin(held.key, startAudit);
      this.#auditing = { held: anew, auditor: new Auditor(this.folder, anew.root) };
      return this.audit(inputs);
    }
    // Even an audit that is not kept has been shown these records.
    if (problems.length === 0) await this.#cache.see(held.root.cursor);
    if (problems.length + unchecked.length === 0) {
      await this.#keep("audit", held);
      this.#auditing = { held, auditor };
    }
    return auditor.conclude(end, inputs);
  }

  async #auditorFor(
    inputs: FolderAuditInputs,
  ): Promise<{ held: Held<AuditProgress>; auditor: Auditor }> {
    const { challenges, pluginHashes, readPrivate, readSource } = inputs;
    const key = hashJson([challenges.map(({ id }) => id), pluginHashes ?? [], !readPrivate]);
    const earlier = this.#auditing?.held.key === key ? this.#auditing : undefined;
    this.#auditing = undefined;
    let held = earlier?.held ?? (await this.#load("audit", key, startAudit));
    if (readSource && (await findsAny(readSource, held.root.unseenSources))) {
      held = await this.#begin(key, startAudit);
    }
    if (held === earlier?.held) return earlier;
    if (held.saved !== undefined) {
      this.options.onNote?.(
        `Records 1 to ${held.root.cursor.length} were checked by an earlier run.`,
      );
    }
    return { held, auditor: new Auditor(this.folder, held.root) };
  }

  async #load<Root extends Reading>(
    purpose: "state" | "audit",
    key: string,
    rootOf: (reading: Reading) => Root,
  ): Promise<Held<Root>> {
    const { fromCheckpoint, onNote } = this.options;
    const stored = await this.#cache.load<Root>(purpose, key);
    const trusted = stored?.root.takenOnTrust;
    const fits = stored && (!trusted || fromCheckpoint === true || fromCheckpoint === trusted.hash);
    const held = fits
      ? { ...stored, key, saved: markOf(stored.root) }
      : await this.#begin(key, rootOf);
    const checkpoint = held.root.takenOnTrust;
    if (checkpoint) {
      onNote?.(
        `Records 1 to ${checkpoint.length} were taken on trust, from checkpoint ${shortId(checkpoint.hash)}.`,
      );
    }
    return held;
  }

  async #begin<Root extends Reading>(
    key: string,
    rootOf: (reading: Reading) => Root,
  ): Promise<Held<Root>> {
    const start = await startAtCheckpoint(this.folder, this.options.fromCheckpoint);
    const root = rootOf(start?.reading ?? emptyReading());
    return { root, graph: start?.graph ?? new StoredGraph(), key, saved: undefined };
  }

  async #keep(purpose: "state" | "audit", held: Held<Reading>): Promise<void> {
    const { root, graph, key } = held;
    await this.#cache.see(root.cursor);
    if (held.saved === markOf(root)) return;
    if (await this.#cache.save(purpose, key, root, graph)) held.saved = markOf(root);
  }

  /** Files on this machine are their owner's to replace, so there a changed history is only named. */
  #startsOver({ code, problem }: LedgerError): boolean {
    if (!this.#cache.isLocal || !CHANGED_HISTORY.has(code) || !this.#cache.forget()) return false;
    this.options.onNote?.(`${problem} It is read anew.`);
    return true;
  }
}

/** Differs whenever there is more to store. */
function markOf(root: Reading & Partial<AuditProgress>): string {
  return [root.cursor.head, root.confirmedCheckpoint, root.unsettled?.length].join();
}

/** A source that has turned up since makes a fingerprint checkable that was taken on trust. */
async function findsAny(
  readSource: NonNullable<FolderAuditInputs["readSource"]>,
  hashes: readonly string[],
): Promise<boolean> {
  for (const hash of hashes) if (await readSource(hash)) return true;
  return false;
}
