import { InputError, parseTime } from "@tallyproof/core";
import { type Block, type ChainFile, type Neuron, snapshotOf } from "../records/chain.js";
import type { LedgerRecord } from "../records/record.js";
import { commitmentText } from "../records/signed.js";
import { firstDifference } from "../state/refusal.js";
import type { LedgerState } from "../state/state.js";
import type { Remark } from "./report.js";

/** What the auditor's own chain exports say of a ledger's chain records. */
export interface ChainCheck {
  readonly problems: readonly Remark[];
  /** How many seed blocks and how many lists of uids the exports do not cover. */
  readonly unseenBlocks: number;
  readonly unseenSnapshots: number;
}

const comparable = ({ hash, time }: Block): object => ({ hash, time: parseTime(time) });

/** A block that a record names. One that opens a round comes with its neurons. */
export interface ChainFact {
  readonly index: number;
  readonly block: Block;
  readonly neurons?: readonly Neuron[];
  /** What a miner is said to have committed in that block. */
  readonly commitment?: { readonly hotkey: string; readonly text: string };
}

/** What a record says of the chain, once it has been applied to `state`. */
export function chainFactsOf(record: LedgerRecord, { rounds }: LedgerState): ChainFact[] {
  const { index } = record;
  // The state's list, and not the record's, since that one is shared between rounds.
  const opened = record.type === "round" && rounds.at(-1)?.chain;
  if (opened) return [{ index, block: opened.block, neurons: opened.neurons }];
  if (record.type === "submission" && record.committed) {
    const commitment = { hotkey: record.claim.hotkey, text: commitmentText(record.claim) };
    return [{ index, block: record.committed, commitment }];
  }
  const dated: { index: number; block?: Block } = record;
  return dated.block ? [{ index, block: dated.block }] : [];
}

/** Another subnet's uids are the auditor's slip, and must not be reported as the keeper's lie. */
export function checkSubnet(
  state: LedgerState,
  [first]: readonly LedgerRecord[],
  exports: readonly ChainFile[],
): void {
  const founds = first?.type === "amendment" && first.amendment.action === "policy";
  const policy = state.policies[0] ?? (founds ? first.amendment.policy : undefined);
  if (!policy) return;
  const { netuid } = policy.subnet;
  const other = exports.find((file) => file.netuid !== netuid);
  if (!other) return;
  const problem = `A chain export is of subnet ${other.netuid}, and the ledger of ${netuid}`;
  throw new InputError("WRONG_SUBNET", `${problem}. Export that one.`);
}

export function checkChain(
  facts: readonly (readonly ChainFact[])[],
  exports: readonly ChainFile[],
): ChainCheck {
  const blocks = new Map(exports.flatMap((file) => file.blocks.map((it) => [it.number, it])));
  const snapshots = new Map(exports.map(snapshotOf).map((it) => [it.block.number, it]));
  const problems: Remark[] = [];
  let [unseenBlocks, unseenSnapshots] = [0, 0];

  function compare(index: number, recorded: object, own: object): void {
    const difference = firstDifference(recorded, own);
    if (difference === undefined) return;
    problems.push({ index, code: "WRONG_CHAIN", message: `By your chain export, ${difference}.` });
  }

  for (const { index, block, neurons } of facts.flat()) {
    const own = blocks.get(block.number);
    if (own) compare(index, comparable(block), comparable(own));
    else if (!neurons) unseenBlocks++;
    if (!neurons) continue;

    const exported = snapshots.get(block.number)?.neurons;
    if (exported) compare(index, { neurons }, { neurons: exported });
    else unseenSnapshots++;
  }
  return { problems, unseenBlocks, unseenSnapshots };
}
