import type { Block, FolderAudit } from "@tallyproof/ledger";
import type { Monitor } from "../running/monitor.js";

/**
 * Warns, once each, of what fails no audit but an operator should know.
 *
 * @returns Takes each audit that passed, with a block that was final before the ledger was read.
 */
export function ledgerWatcher(monitor: Monitor): (audit: FolderAudit, asOf?: Block) => void {
  const toldOverdue = new Set<string>();
  let last: { readonly settled: number; readonly block: number } | undefined;

  return ({ report, state: { rounds } }, asOf) => {
    for (const { name, hash, overdue } of report.sealed ?? []) {
      if (!overdue || toldOverdue.has(hash)) continue;
      toldOverdue.add(hash);
      const message = `The owner has not revealed the asset ${name} as promised.`;
      monitor.log("warn", "reveal-overdue", message, { hash });
    }
    // A seal's time is the keeper's word. Only someone who watched can tell that it was backdated.
    for (const { number: round, seal, seedBlock } of last ? rounds.slice(last.settled) : []) {
      if (!seal || (seedBlock?.number ?? seal.seedBlock) > (last?.block ?? 0)) continue;
      const message = `Round ${round} was sealed after its seed block was known. The keeper's clock is wrong, or it chose the seeds.`;
      monitor.log("warn", "late-seal", message, { round });
    }
    const newest = rounds.at(-1);
    const awaitsSeal = newest && !newest.seal && !newest.closed;
    last = asOf && { settled: rounds.length - (awaitsSeal ? 1 : 0), block: asOf.number };
  };
}
