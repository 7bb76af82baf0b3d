import { InputError } from "@tallyproof/core";
import { LEDGER_FILE } from "@tallyproof/ledger";
import { CHECKPOINT_FILE } from "@tallyproof/ledger/internal";
import type { Embedded } from "../embedded.js";
import { unarchived } from "./archive.js";
import type { Board } from "./board.js";
import { viewDittoRun } from "./ditto-run.js";
import { type HeldRun, joined, runAmong } from "./held-run.js";
import type { InputFile, InputSource } from "./input.js";
import { type AuditHelpers, type AuditOutcome, type OpenLedger, openLedger } from "./ledger.js";
import type { MinerView } from "./miner.js";
import { viewOurRun } from "./our-run.js";
import { type PairInput, type PairView, viewPair } from "./pair.js";
import { checkRunFiles, missingFile } from "./run-files.js";
import type { DittoRules, RunView } from "./run-view.js";
import {
  areSubmissions,
  depthOf,
  filesOf,
  isBuildable,
  JSON_FILE,
  ledgersAmong,
  seated,
} from "./sources.js";

/** A folder with more is no run's folder, and reading them all would take long. */
const MAX_RUN_CANDIDATES = 100;
/** What lies beside `ledger.jsonl`, for one who drops the folder's content. */
const LEDGER_PART = /^(objects|segments|checkpoints?)\b/;

/** Where a submission goes in a comparison. */
export type Slot = "a" | "b" | "starter";

/** What the engine holds. */
export interface Holdings {
  /** Which view the last files were for. */
  readonly latest?: "ledger" | "run" | "compare";
  /** Present only when the last files brought a ledger. */
  readonly board?: Board;
  /** The names of the run's files so far, and what it still lacks. */
  readonly run?: { readonly files: readonly string[]; readonly missing?: string };
  readonly sources: Partial<Record<Slot, string>>;
  /** Why some of the last files were not used, or earlier ones were closed. */
  readonly unused: readonly string[];
}

/** Does all the reading and recomputing, with no DOM, so that it can live on another thread. */
export class Engine {
  #ledger: OpenLedger | undefined;
  /** The files of the last drop that had a ledger. */
  #ledgerFiles: readonly InputFile[] = [];
  #run: HeldRun = { files: {} };
  #pair: PairInput = { starters: [] };

  /** Opens what `viewerPage` put inside the page. */
  async openEmbedded(json: string): Promise<Holdings> {
    const { results, ...pair } = JSON.parse(json) as Embedded;
    this.#pair = pair;
    const isOfLedger = ({ path }: InputFile): boolean =>
      path === LEDGER_FILE || path === CHECKPOINT_FILE || path.includes("/");
    const { found } = await runAmong(results.filter((file) => !isOfLedger(file)));
    this.#run = { files: found };
    const ledger = results.find(({ path }) => path === LEDGER_FILE || path === CHECKPOINT_FILE);
    if (ledger) return this.#show(await openLedger(ledger, results));
    return this.#holdings({ latest: found.transcript ? "run" : pair.a && "compare" });
  }

  /** Opens whatever was dropped: a ledger, a run's files, or else submissions. */
  async open(dropped: readonly InputSource[]): Promise<Holdings> {
    const sources = await Promise.all(dropped.map(unarchived));
    const files = filesOf(sources);
    const [ledger, ...rivals] = ledgersAmong(files);
    if (ledger) {
      this.#ledgerFiles = files;
      const unused = sources
        .filter((source) => ledgersAmong(filesOf([source])).length === 0)
        .filter(({ name }) => !LEDGER_PART.test(name))
        .map(({ name }) => `${name} was not opened, since a ledger came with it.`);
      return { ...this.#show(await this.#mostDoubtful(ledger, rivals)), unused };
    }

    const candidates = filesOf(sources.filter((source) => !isBuildable(source))).filter(
      (file) => depthOf(file) === 1 || JSON_FILE.test(file.path),
    );
    const { found, unused } = await runAmong(
      candidates.length > MAX_RUN_CANDIDATES ? [] : candidates,
    );
    if (Object.keys(found).length > 0) {
      const { run, notes } = joined(this.#run, found);
      this.#run = run;
      const others = sources
        .filter(isBuildable)
        .map(({ name }) => `${name} was not opened, since a run came with it.`);
      return this.#holdings({ latest: "run", unused: [...unused, ...others, ...notes] });
    }
    if (areSubmissions(sources)) {
      this.#pair = seated(this.#pair, sources);
      return this.#holdings({ latest: "compare" });
    }
    const why = unused[0] ?? "There is no ledger.jsonl, transcript or code among these files.";
    const mend = "Open a ledger's folder, the files of a run, or a submission.";
    throw new InputError("NOTHING_TO_SHOW", `${why} ${mend}`);
  }

  /** Opens another of the ledgers that were dropped together. */
  async switchLedger(path: string): Promise<Holdings> {
    const entry = this.#ledgerFiles.find((file) => file.path === path);
    if (!entry) throw new InputError("MISSING_FILE", `Open ${path} again.`);
    return this.#show(await this.#openDropped(entry));
  }

  /** After a refusal: closes all that has a verdict, which could be taken for the refused files'. */
  closeVerdicts(): Holdings {
    this.#ledger = undefined;
    if (missingFile(this.#run.files) === undefined) this.#run = { files: {} };
    return this.#holdings({});
  }

  /** Puts a submission or the starter kit in its place. */
  place(slot: Slot, source: InputSource): Holdings {
    this.#pair = {
      ...this.#pair,
      ...(slot === "starter" ? { starters: [source] } : { [slot]: source }),
    };
    return this.#holdings({ latest: "compare" });
  }

  /** Forgets a run's files and the submissions, so that others can be opened in their place. */
  clear(): Holdings {
    this.#run = { files: {} };
    this.#pair = { starters: [] };
    return this.#holdings({});
  }

  audit(helpers: AuditHelpers): Promise<AuditOutcome> {
    return this.#openedLedger().audit(helpers);
  }

  miner(submissionId: string): MinerView {
    return this.#openedLedger().miner(submissionId);
  }

  ledgerRun(scoreId: string): Promise<RunView> {
    return this.#openedLedger().run(scoreId);
  }

  run(dittoRules?: DittoRules): RunView {
    const run = checkRunFiles(this.#run.files);
    return "ditto" in run ? viewDittoRun(run, dittoRules) : viewOurRun(run);
  }

  async pair(): Promise<PairView> {
    const { a, b, starters } = this.#pair;
    if (!a || !b) throw new InputError("MISSING_FILE", "Choose two submissions first.");
    return viewPair({ a, b, starters });
  }

  #openedLedger(): OpenLedger {
    if (this.#ledger) return this.#ledger;
    throw new InputError("MISSING_FILE", "Open a ledger first.");
  }

  async #openDropped(entry: InputFile): Promise<OpenLedger> {
    const others = ledgersAmong(this.#ledgerFiles).filter((file) => file !== entry);
    try {
      return await openLedger(
        entry,
        this.#ledgerFiles,
        others.map(({ path }) => path),
      );
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      throw new InputError(cause.code, `${entry.path}: ${cause.message}`, { cause });
    }
  }

  /** Of ledgers that lie side by side, a broken one comes first, so that no clean copy hides it. */
  async #mostDoubtful(first: InputFile, rivals: readonly InputFile[]): Promise<OpenLedger> {
    const opened = await this.#openDropped(first);
    if (opened.isBroken) return opened;
    for (const rival of rivals.filter((file) => depthOf(file) === depthOf(first))) {
      const other = await this.#openDropped(rival);
      if (other.isBroken) return other;
    }
    return opened;
  }

  #show(ledger: OpenLedger): Holdings {
    this.#ledger = ledger;
    return this.#holdings({ latest: "ledger", board: ledger.board });
  }

  #holdings(news: Partial<Holdings>): Holdings {
    const { a, b, starters } = this.#pair;
    const files = Object.values(this.#run.files).map(({ path }) => path);
    const starter = starters.map(({ name }) => name).join(", ") || undefined;
    return {
      run: files.length > 0 ? { files, missing: missingFile(this.#run.files) } : undefined,
      sources: { a: a?.name, b: b?.name, starter },
      unused: [],
      ...news,
    };
  }
}
