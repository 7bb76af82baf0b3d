import { messageOf } from "@tallyproof/core/internal";
import { useEffect, useState } from "preact/hooks";
import type { Board } from "../engine/board.js";
import type { Holdings } from "../engine/engine.js";
import { hrefOf, type View } from "./route.js";
import { engine } from "./threads.js";

/** What is open, as the page knows it. */
export interface Opened {
  readonly holdings: Holdings;
  readonly board?: Board;
  /** Counts the changes, so that a view can tell when to ask again. */
  readonly version: number;
  readonly isBusy: boolean;
  readonly error?: string;
}

/** Asks the engine to take in files, and then shows them. */
export type Change = (work: () => Promise<Holdings>) => void;

export function hasPair({ sources }: Holdings): boolean {
  return sources.a !== undefined && sources.b !== undefined;
}

export function hasRun({ run }: Holdings): boolean {
  return run !== undefined && run.missing === undefined;
}

/** The view for the latest files, once they are enough to show something. */
export function viewOf(holdings: Holdings): View {
  if (holdings.latest === "ledger") return "leaderboard";
  if (holdings.latest === "run" && hasRun(holdings)) return "run";
  return holdings.latest === "compare" && hasPair(holdings) ? "compare" : "open";
}

export function useHoldings(embedded: string | undefined): [Opened, Change] {
  const [opened, setOpened] = useState<Opened>({
    holdings: { sources: {}, unused: [] },
    version: 0,
    isBusy: embedded !== undefined,
  });

  async function take(work: () => Promise<Holdings>): Promise<View> {
    setOpened((before) => ({ ...before, isBusy: true }));
    try {
      const holdings = await work();
      setOpened(({ board, version }) => ({
        holdings,
        board: holdings.board ?? board,
        version: version + 1,
        isBusy: false,
      }));
      return viewOf(holdings);
    } catch (error) {
      const holdings = await engine.closeVerdicts();
      setOpened(({ version }) => ({
        holdings,
        version: version + 1,
        isBusy: false,
        error: messageOf(error),
      }));
      return "open";
    }
  }

  useEffect(() => {
    if (embedded !== undefined) void take(() => engine.openEmbedded(embedded));
  }, [embedded]);

  const change: Change = (work) => {
    // A link that was opened before its files came still leads to its view.
    const isLinked = opened.version === 0 && /^#\/(?!open)/.test(location.hash);
    void take(work).then((view) => {
      if (!isLinked || view === "open") location.hash = hrefOf(view);
    });
  };
  return [opened, change];
}
