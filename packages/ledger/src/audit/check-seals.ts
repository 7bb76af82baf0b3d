import { parseTime } from "@tallyproof/core";
import { shortId } from "../errors.js";
import { isRevealed, unrevealedAssets } from "../state/reveals.js";
import { SEALED } from "./check-score.js";
import type { AuditProgress } from "./progress.js";
import type { Remark, SealedAssetReport } from "./report.js";

/** What an audit says of sealed assets. */
export interface Seals {
  readonly assets: readonly SealedAssetReport[];
  /** How many scores wait for a reveal. */
  readonly waiting: number;
  /** Scores that a reveal should have made checkable. */
  readonly problems: readonly Remark[];
  readonly notes: readonly Remark[];
}

/** `now` is the auditor's clock. Without it a keeper could stop time by adding no record. */
export function checkSeals({ state, unsettled }: AuditProgress, now: string | undefined): Seals {
  const time = Math.max(state.time, now === undefined ? 0 : parseTime(now));
  const assets = unrevealedAssets(state).map((asset) => ({
    ...asset,
    overdue: parseTime(asset.sealedUntil) < time,
  }));
  const notes = assets
    .filter(({ overdue }) => overdue)
    .map(({ name, hash, sealedUntil }) => ({
      index: state.length,
      code: "REVEAL_OVERDUE",
      message: `The asset ${name} (${shortId(hash)}) was to be revealed by ${sealedUntil}.`,
    }));
  const unread = unsettled.filter(({ remark }) => remark.code === SEALED);
  const problems = unread
    .filter(({ job }) => isRevealed(state, job.challenge))
    .map(({ remark }) => ({
      ...remark,
      code: "WRONG_REVEAL",
      message: `Its season is revealed, but it cannot be recomputed. ${remark.message}`,
    }));
  return { assets, waiting: unread.length - problems.length, problems, notes };
}
