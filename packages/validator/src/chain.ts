import { formatTime, InputError, sha256 } from "@tallyproof/core";
import {
  type Block,
  type ChainFile,
  type ChainSnapshot,
  latestPolicy,
  type LedgerState,
  snapshotOf,
  type SubmissionClaim,
} from "@tallyproof/ledger";
import { requireOwnersBurn } from "@tallyproof/ledger/internal";

/** What a round reads from the chain. `nodeChain` of `@tallyproof/chain` reads a node. */
export interface Chain {
  /** Its blocks are made up. One ledger is either all practice or all real. */
  readonly practice?: boolean;
  /** The subnet's uids at a recent block. */
  snapshot(ledger: LedgerState): Promise<ChainSnapshot>;
  /** A finalised block, or nothing while it is still to come. */
  block(number: number, ledger: LedgerState): Promise<Block | undefined>;
  /** The finalised block in which a miner committed to a submission, if it has. */
  committed?(claim: SubmissionClaim): Promise<Block | undefined>;
}

/** The chain as a user exported it. A round waits until an export has its seed block. */
export function exportedChain(file: ChainFile): Chain {
  function snapshot(ledger: LedgerState): ChainSnapshot {
    const { netuid } = latestPolicy(ledger).subnet;
    if (file.netuid !== netuid) {
      const problem = `The chain export is of subnet ${file.netuid}, and the ledger of ${netuid}`;
      throw new InputError("WRONG_SUBNET", `${problem}. Export that one.`);
    }
    if (file.owner) requireOwnersBurn(ledger, { ...file, owner: file.owner });
    return snapshotOf(file);
  }
  return {
    snapshot: (ledger) => Promise.resolve(ledger).then(snapshot),
    block: (number) => Promise.resolve(file.blocks.find((block) => block.number === number)),
  };
}

/**
 * A made-up chain on which every hotkey is registered and every block is there at once. Anyone can
 * foresee its seeds, so it is for practice only, and the ledger says so.
 */
export function practiceChain(): Chain {
  function blockAt(number: number, ledger: LedgerState, use: string): Block {
    const hash = sha256(`${latestPolicy(ledger).subnet.name} ${ledger.rounds.length} ${use}`);
    return { number, hash: `0x${hash}`, time: formatTime(ledger.time + 1) };
  }

  return {
    practice: true,
    snapshot(ledger) {
      const { owner, validators } = latestPolicy(ledger);
      const last = ledger.rounds.at(-1);
      const hotkeys = new Set([
        ...(last?.chain.neurons.map(({ hotkey }) => hotkey) ?? []),
        owner,
        ...validators,
        ...[...ledger.submissions.values()].map(({ hotkey }) => hotkey),
      ]);
      const number = ((last?.seedBlock ?? last?.chain.block)?.number ?? 0) + 1;
      const neurons = [...hotkeys].map((hotkey) => ({ hotkey, coldkey: hotkey }));
      return Promise.resolve({ block: blockAt(number, ledger, "uids"), neurons, practice: true });
    },
    block: (number, ledger) => Promise.resolve(blockAt(number, ledger, "seed")),
  };
}
