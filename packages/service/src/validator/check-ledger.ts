import { auditOnChain, type ChainCursor, type SubtensorNode } from "@tallyproof/chain";
import { InputError } from "@tallyproof/core";
import type { Block, FolderAudit, LedgerState, RulesAtHand } from "@tallyproof/ledger";
import type { LedgerFollower } from "@tallyproof/validator";

interface Checks extends RulesAtHand {
  readonly node: SubtensorNode | "practice";
  readonly owner?: string | undefined;
}

/** An audit that passed. Without a node it has no block and no cursor. */
interface Passed {
  readonly audit: FolderAudit;
  /** Final before the ledger was read. */
  readonly asOf?: Block;
  readonly cursor?: ChainCursor;
}

/** Audits what is new since `after`, also against the chain, and throws unless all of it holds. */
export async function checkLedger(
  follower: LedgerFollower,
  { node, owner, challenges, pluginHashes }: Checks,
  after: ChainCursor | undefined,
): Promise<Passed> {
  // First, so that whatever is anchored by this block must be in the ledger that is read next.
  const asOf = node === "practice" ? undefined : await node.finalised();
  const audit = await follower.audit({ challenges, pluginHashes, now: new Date().toISOString() });
  requireFounder(audit.state, owner);
  const holds = ["verified", "sealed"].includes(audit.report.verdict);
  if (after && holds) requireSameHistory(audit, after);
  const onChain =
    node !== "practice" && holds ? await auditOnChain(node, audit, { asOf, after }) : undefined;
  const { verdict, problems, notChecked } = onChain?.report ?? audit.report;
  for (const { index, message } of [...problems, ...notChecked]) {
    throw new InputError(`LEDGER_${verdict.toUpperCase()}`, `Record ${index}: ${message}`);
  }
  return { audit, asOf, cursor: onChain?.cursor };
}

function requireFounder({ policies: [first] }: LedgerState, owner: string | undefined): void {
  if (!owner || !first || first.owner === owner) return;
  const problem = `The ledger was founded by ${first.owner}, and not by ${owner}`;
  throw new InputError("WRONG_OWNER", `${problem}. Check the keeper's URL.`);
}

/** Holds without the follower's cache too, which may be turned off or deleted. */
function requireSameHistory({ state, hashAt }: FolderAudit, { length, head }: ChainCursor): void {
  // A record before a checkpoint has no hash here.
  if (state.length >= length && (hashAt(length) ?? head) === head) return;
  const problem = `The ledger no longer has record ${length} as this validator verified it`;
  const mend = "If its owner has begun a new one, use a new private folder";
  throw new InputError("HISTORY_REWRITTEN", `${problem}. ${mend}.`);
}
