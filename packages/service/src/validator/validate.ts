import {
  auditOnChain,
  type ChainCursor,
  type SubtensorNode,
  weightsToSend,
} from "@tallyproof/chain";
import { InfrastructureError, InputError } from "@tallyproof/core";
import { checkKind, checkObject, messageOf } from "@tallyproof/core/internal";
import { type FolderAudit, latestPolicy, type LedgerState } from "@tallyproof/ledger";
import {
  type FollowOptions,
  followLedger,
  type KeySigner,
  type ShareOptions,
} from "@tallyproof/validator";
import { keeperClient } from "../protocol/client.js";
import { codeOf } from "../running/monitor.js";
import { beginLife, type RunningService, type ServiceOptions } from "../running/service.js";
import { openMemory } from "./memory.js";
import { doShare } from "./share.js";
import { keepWeightsSet } from "./weights.js";

/** Options of {@link runValidator}. */
export interface ValidateOptions
  extends ServiceOptions, ShareOptions, Pick<FollowOptions, "cache" | "fromCheckpoint"> {
  /** Run one key in one place only: two scores for one run are a conflict, and neither counts. */
  readonly validator: KeySigner;
  /** `practice` checks nothing against a chain, and sets no weights. */
  readonly node: SubtensorNode | "practice";
  /** The address that founded the ledger. Without it, the first ledger that the URL shows is believed. */
  readonly owner?: string | undefined;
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

/**
 * Runs a validator unattended. It follows the keeper's ledger, audits what is new, also against the
 * chain, does its share, and sets the weights. While the keeper is down or its ledger fails, it
 * keeps the last verified weights alive, logs errors, and fails its health check.
 *
 * @throws `InputError` `BAD_URL` or `CANNOT_LISTEN`.
 */
export async function runValidator(url: string, given: ValidateOptions): Promise<RunningService> {
  const options = checkObject("options", given);
  const { node, validator, shelf, challenges, pluginHashes, cache, fromCheckpoint } = options;
  checkKind("validator", validator, "an object");
  checkKind("shelf", shelf, "an object");
  checkKind("challenges", challenges, "a list");
  if (node !== "practice") checkKind("node", node, "an object");
  const life = beginLife(options, 8471);
  const { monitor, signal } = life;
  const client = keeperClient(url, { signal, patienceSeconds: 10 });
  const onNote = (message: string): void => {
    monitor.log("info", "ledger-note", message);
  };
  const follower = await followLedger(url, { cache, fromCheckpoint, onNote });
  const memory = await openMemory(shelf, validator.address);
  const records = monitor.gauge("verified_records", "Records that have passed the audit.");
  const stale = monitor.gauge("ledger_stale", "1 while the ledger is out of reach or fails.");
  const toldOverdue = new Set<string>();

  async function verify(): Promise<LedgerState> {
    // First, so that whatever is anchored by this block must be in the ledger that is read next.
    const asOf = node === "practice" ? undefined : await node.finalised();
    const audit = await follower.audit({ challenges, pluginHashes, now: new Date().toISOString() });
    requireFounder(audit.state, options.owner);
    const holds = ["verified", "sealed"].includes(audit.report.verdict);
    const earlier = memory.verified.value;
    if (earlier?.cursor && holds) requireSameHistory(audit, earlier.cursor);
    const onChain =
      node !== "practice" && holds
        ? await auditOnChain(node, audit, { asOf, after: earlier?.cursor })
        : undefined;
    const { verdict, problems, notChecked } = onChain?.report ?? audit.report;
    for (const { index, message } of [...problems, ...notChecked]) {
      throw new InputError(`LEDGER_${verdict.toUpperCase()}`, `Record ${index}: ${message}`);
    }
    for (const { name, hash, overdue } of audit.report.sealed ?? []) {
      if (!overdue || toldOverdue.has(hash)) continue;
      toldOverdue.add(hash);
      monitor.log(
        "warn",
        "reveal-overdue",
        `The owner has not revealed the asset ${name} as promised.`,
        { hash },
      );
    }
    const { state } = audit;
    const weights = onChain && weightsToSend(state);
    if (!earlier && !options.owner) {
      const { subnet, owner } = latestPolicy(state);
      const message = `Following subnet ${subnet.netuid}. Check that its ledger's owner is ${owner}.`;
      monitor.log("warn", "first-audit", message, { owner });
    }
    await memory.verified.set({ cursor: onChain?.cursor, weights: weights ?? earlier?.weights });
    if (weights && weights.round !== earlier?.weights?.round) {
      const { round } = weights;
      monitor.log("info", "round-verified", `Round ${round} is verified.`, { round });
    }
    records.set(state.length);
    return state;
  }

  async function follow(): Promise<void> {
    const state = await verify().catch((cause: unknown) => {
      stale.set(1);
      const round = memory.verified.value?.weights?.round;
      const fallBack = round
        ? `KEEPING THE WEIGHTS OF ROUND ${round} ALIVE, the last that were verified.`
        : "There are no verified weights to set.";
      throw new InfrastructureError(codeOf(cause), `${messageOf(cause)} ${fallBack}`, { cause });
    });
    stale.set(0);
    await doShare(
      state,
      client,
      { ...options, signal, readObject: follower.folder.readObject },
      monitor,
    );
  }

  return life.run(monitor.routes, () => [
    monitor.repeat("ledger", life.pollMs, follow),
    ...(node === "practice" ? [] : [keepWeightsSet(node, validator, memory, life)]),
  ]);
}
