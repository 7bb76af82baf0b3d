import type { ChainAudit, ChainStanding } from "@tallyproof/chain";
import { InputError } from "@tallyproof/core";
import type { AuditReport, FolderAudit } from "@tallyproof/ledger";
import { type AuditFlags, runAudit } from "../audit/run-audit.js";
import type { Context } from "../command.js";
import { readFormat } from "../files/read-input.js";
import { loadService } from "../service/unattended.js";
import { isNodeUrl, loadChain, nodeAt } from "./node.js";

/** What a node adds to an audit. */
export type OnChain = ChainStanding & Pick<ChainAudit, "anchors">;

/** Audits a ledger, and holds it against the node, if one is among the `--chain` flags. */
export async function auditWithChain(
  flags: AuditFlags,
  context: Context,
): Promise<FolderAudit & { readonly onChain?: OnChain }> {
  const [url, second] = flags.chain?.filter(isNodeUrl) ?? [];
  if (url === undefined) return runAudit(flags, context);
  if (second !== undefined) throw new InputError("USAGE", "--chain takes one node.");
  const { auditOnChain, standingOnChain } = await loadChain();
  const node = await nodeAt(url, "");
  const asOf = await node.finalised();
  const audit = await runAudit(
    { ...flags, chain: flags.chain?.filter((it) => it !== url) },
    context,
  );
  if (audit.state.length === 0) return audit;
  const { report, anchors } = await auditOnChain(node, audit, {
    asOf,
    onProgress(done, total) {
      context.progress("Checking blocks", done, total);
    },
  });
  return { ...audit, report, onChain: { anchors, ...(await standingOnChain(node, audit.state)) } };
}

/** The audit's report, failed if the ledger does not keep a receipt's word. */
export async function withReceipt(
  { report, state }: FolderAudit,
  path: string,
): Promise<AuditReport> {
  const { checkReceipt, receiptFormat } = await loadService();
  const receipt = await readFormat(receiptFormat, path);
  // The records after a broken rule were not read, so they can be blamed for nothing more.
  if (report.verdict === "failed" && receipt.claim.index > state.length) return report;
  const broken = checkReceipt(state, receipt);
  if (!broken) return report;
  const problems = [...report.problems, broken].sort((a, b) => a.index - b.index);
  return { ...report, verdict: "failed", problems };
}
