import { messageOf } from "@tallyproof/core/internal";
import type { AuditReport, SubmissionSummary } from "@tallyproof/ledger";
import { useEffect, useState } from "preact/hooks";
import type { Board } from "../../engine/board.js";
import type { Status } from "../../engine/run-view.js";
import type { ShownStatus } from "../parts/status.js";
import { startAudit } from "../threads.js";

const REDRAW_MS = 250;

/** A ledger, and how far its audit has come. */
export interface Ledger {
  readonly board: Board;
  readonly runs: number;
  /** By the id of each score that has been checked. */
  readonly statuses: ReadonlyMap<string, Status>;
  readonly report?: AuditReport;
  /** Why the audit could not finish. */
  readonly error?: string;
  /** Audits it again from its first record. Absent if that was done, or those records are not here. */
  readonly checkWhole?: () => void;
}

function unaudited(board: Board, whole: boolean): Ledger {
  const runs = (board.summary?.submissions ?? []).flatMap((submission) => submission.runs);
  const skipped = whole ? 0 : (board.takenOnTrust ?? 0);
  return {
    board,
    runs: runs.filter(({ score }) => score && score.index > skipped).length,
    statuses: new Map(),
  };
}

/** Audits `board`'s ledger in the background. */
export function useLedger(board: Board | undefined): Ledger | undefined {
  const [progress, setProgress] = useState<{ of: Board; ledger: Ledger }>();
  const [wholeOf, setWholeOf] = useState<Board>();
  const whole = wholeOf === board;
  useEffect(() => {
    if (!board) return undefined;
    const statuses = new Map<string, Status>();
    const start = { ...unaudited(board, whole), statuses };
    let isWanted = true;
    const show = (news: Partial<Ledger> = {}): void => {
      if (isWanted) setProgress({ of: board, ledger: { ...start, ...news } });
    };
    show();
    const timer = setInterval(show, REDRAW_MS);
    const audit = startAudit(
      { runs: start.runs, whole },
      (id, status) => void statuses.set(id, status),
    );
    void audit.outcome
      .then((outcome) => ({ report: outcome.report, board: outcome.board ?? board }))
      .catch((error: unknown) => ({ error: messageOf(error) }))
      .then((news) => {
        clearInterval(timer);
        show(news);
      });
    return () => {
      isWanted = false;
      clearInterval(timer);
      audit.stop();
    };
  }, [board, whole]);
  if (!board) return undefined;
  const ledger = progress?.of === board ? progress.ledger : unaudited(board, whole);
  if (whole || board.takenOnTrust === undefined || board.isExcerpt) return ledger;
  const checkWhole = (): void => {
    setWholeOf(board);
  };
  return { ...ledger, checkWhole };
}

export function statusOfScore({ statuses, report, error }: Ledger, id: string): ShownStatus {
  return statuses.get(id) ?? (report || error !== undefined ? "unchecked" : "checking");
}

/** The worst status among a submission's runs that count, if it has any. */
export function statusOfRuns(ledger: Ledger, { runs }: SubmissionSummary): ShownStatus | undefined {
  const statuses = runs.flatMap(({ score, status }) =>
    score && status === "counted" ? statusOfScore(ledger, score.id) : [],
  );
  const worstFirst = ["differs", "checking", "unchecked", "holds"] as const;
  return worstFirst.find((status) => statuses.includes(status));
}
