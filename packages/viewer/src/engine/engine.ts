import { InputError, type SourceFile } from "@tallyproof/core";
import { LEDGER_FILE } from "@tallyproof/ledger";
import { CHECKPOINT_FILE } from "@tallyproof/ledger/internal";
import type { Embedded } from "../embedded.js";
import type { Board } from "./board.js";
import { viewDittoRun } from "./ditto-run.js";
import { type InputFile, type InputSource, readBytes } from "./input.js";
import { type AuditHelpers, type AuditOutcome, type OpenLedger, openLedger } from "./ledger.js";
import { viewOurRun } from "./our-run.js";
import { type PairInput, type PairView, viewPair } from "./pair.js";
import {
  areOfTwoRuns,
  checkRunFiles,
  missingFile,
  type RunFiles,
  sortRunFiles,
} from "./run-files.js";
import type { DittoRules, RunView } from "./run-view.js";

/** A folder with more is no run's folder, and reading them all would take long. */
const MAX_RUN_CANDIDATES = 100;
const JSON_FILE = /\.json(\.gz)?$/i;
/** Inside a folder only the name tells a ledger from a submission's data. */
const LEDGER_NAME = /(^|\/ledger)[^/]*\.jsonl$/;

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
  /** Why some of the last files were not used. */
  readonly unused: readonly string[];
}

/** Does all the reading and recomputing, with no DOM, so that it can live on another thread. */
export class Engine {
  #ledger: OpenLedger | undefined;
  #run: RunFiles = {};
  #pair: PairInput = { starters: [] };

  /** Opens what `viewerPage` put inside the page. */
  async openEmbedded(json: string): Promise<Holdings> {
    const { results, ...pair } = JSON.parse(json) as Embedded;
    this.#pair = pair;
    const isOfLedger = ({ path }: InputFile): boolean =>
      path === LEDGER_FILE || path === CHECKPOINT_FILE || path.includes("/");
    const run = await this.#addToRun(results.filter((file) => !isOfLedger(file)));
    const ledger = results.find(({ path }) => path === LEDGER_FILE || path === CHECKPOINT_FILE);
    if (ledger) return this.#openLedger(ledger, results);
    return this.#holdings({ latest: run.found ? "run" : pair.a && "compare" });
  }

  /** Opens whatever was dropped: a ledger, a run's files, or else two submissions. */
  async open(sources: readonly InputSource[]): Promise<Holdings> {
    const files = sources.flatMap(({ name, files: inside }) =>
      inside.map((file) => ({ ...file, path: file.path === name ? name : `${name}/${file.path}` })),
    );
    const ledgers = files.filter(({ path }) => LEDGER_NAME.test(path));
    const ledger = ledgers.find(({ path }) => path.endsWith(LEDGER_FILE)) ?? ledgers[0];
    if (ledger) return this.#openLedger(ledger, files);

    const isLoose = (path: string): boolean => !path.includes("/");
    const candidates = files.filter(({ path }) => isLoose(path) || JSON_FILE.test(path));
    const { found, unused } = await this.#addToRun(
      candidates.length > MAX_RUN_CANDIDATES ? [] : candidates,
    );
    if (found) return this.#holdings({ latest: "run", unused });
    const [a, b] = sources;
    if (a && b && sources.length === 2 && !sources.some(({ name }) => JSON_FILE.test(name))) {
      this.#pair = { ...this.#pair, a, b };
      return this.#holdings({ latest: "compare" });
    }
    const why = unused[0] ?? "There is no ledger.jsonl or transcript among these files.";
    throw new InputError("NOTHING_TO_SHOW", `${why} Open a ledger's folder or the files of a run.`);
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
    this.#run = {};
    this.#pair = { starters: [] };
    return this.#holdings({});
  }

  audit(helpers: AuditHelpers): Promise<AuditOutcome> {
    return this.#openedLedger().audit(helpers);
  }

  ledgerRun(scoreId: string): Promise<RunView> {
    return this.#openedLedger().run(scoreId);
  }

  run(dittoRules?: DittoRules): RunView {
    const run = checkRunFiles(this.#run);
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

  async #openLedger(file: InputFile, files: readonly InputFile[]): Promise<Holdings> {
    this.#ledger = await openLedger(file, files);
    return this.#holdings({ latest: "ledger", board: this.#ledger.board });
  }

  /**
   * A run's files may come one at a time. A second dataset or transcript begins another run, and so
   * does a file that cannot belong with those before it.
   */
  async #addToRun(files: readonly InputFile[]): Promise<{ found: boolean; unused: string[] }> {
    const read: SourceFile[] = [];
    for (const file of files) read.push({ path: file.path, bytes: await readBytes(file) });
    const { run, others } = await sortRunFiles(read);
    const isAnother =
      (run.dataset && this.#run.dataset) ?? (run.transcript && this.#run.transcript);
    const held = Object.values(this.#run);
    const stranger = Object.values(run).find((file) =>
      held.some((each) => areOfTwoRuns(file, each)),
    );
    const unused = others.map(({ message }) => message);
    if (stranger && !isAnother) {
      unused.push(`The earlier files were closed, since ${stranger.path} is of another run.`);
    }
    this.#run = isAnother || stranger ? run : { ...this.#run, ...run };
    return { found: Object.keys(run).length > 0, unused };
  }

  #holdings(news: Partial<Holdings>): Holdings {
    const { a, b, starters } = this.#pair;
    const files = Object.values(this.#run).map(({ path }) => path);
    const starter = starters.map(({ name }) => name).join(", ") || undefined;
    return {
      run: files.length > 0 ? { files, missing: missingFile(this.#run) } : undefined,
      sources: { a: a?.name, b: b?.name, starter },
      unused: [],
      ...news,
    };
  }
}
