import { InputError, parseTime } from "@tallyproof/core";
import { type Block, type ChainFile, snapshotOf } from "../records/chain.js";
import type { LedgerRecord } from "../records/record.js";
import { firstDifference } from "../state/refusal.js";
import type { Remark } from "./report.js";

/** What the auditor's own chain exports say of a ledger's chain records. */
export interface ChainCheck {
  readonly problems: readonly Remark[];
  /** How many seed blocks and how many lists of uids the exports do not cover. */
  readonly unseenBlocks: number;
  readonly unseenSnapshots: number;
}

const comparable = ({ hash, time }: Block): object => ({ hash, time: parseTime(time) });

/** Another subnet's uids are the auditor's slip, and must not be reported as the keeper's lie. */
function checkSubnet([first]: readonly LedgerRecord[], exports: readonly ChainFile[]): void {
  if (first?.type !== "amendment" || first.amendment.action !== "policy") return;
  const { netuid } = first.amendment.policy.subnet;
  const other = exports.find((file) => file.netuid !== netuid);
  if (!other) return;
  const problem = `A chain export is of subnet ${other.netuid}, and the ledger of ${netuid}`;
  throw new InputError("WRONG_SUBNET", `${problem}. Export that one.`);
}

export function checkChain(
  records: readonly LedgerRecord[],
  exports: readonly ChainFile[],
): ChainCheck {
  checkSubnet(records, exports);
  const blocks = new Map(exports.flatMap((file) => file.blocks.map((it) => [it.number, it])));
  const snapshots = new Map(exports.map(snapshotOf).map((it) => [it.block.number, it]));
  const problems: Remark[] = [];
  let [unseenBlocks, unseenSnapshots] = [0, 0];

  function compare(index: number, recorded: object, own: object): void {
    const difference = firstDifference(recorded, own);
    if (difference === undefined) return;
    problems.push({ index, code: "WRONG_CHAIN", message: `By your chain export, ${difference}.` });
  }

  for (const record of records) {
    if (record.type !== "seed" && record.type !== "round") continue;
    const block = record.type === "seed" ? record.block : record.chain.block;
    const own = blocks.get(block.number);
    if (own) compare(record.index, comparable(block), comparable(own));
    else if (record.type === "seed") unseenBlocks++;
    if (record.type === "seed") continue;

    const neurons = snapshots.get(block.number)?.neurons;
    if (neurons) compare(record.index, { neurons: record.chain.neurons }, { neurons });
    else unseenSnapshots++;
  }
  return { problems, unseenBlocks, unseenSnapshots };
}
