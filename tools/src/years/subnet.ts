import {
  encodeAddress,
  formatTime,
  parseTime,
  randomStream,
  sha256,
  type SourceFile,
} from "@tallyproof/core";
import type { Block, Neuron, Ticket } from "@tallyproof/ledger";
import { localSandbox } from "@tallyproof/sandbox";
import {
  admit,
  adoptPolicy,
  type Chain,
  draftPolicy,
  openKeeper,
  runRound,
  type Signer,
  signerFromSeed,
  signTicket,
  type Store,
} from "@tallyproof/validator";
import { trivialChallenge } from "./plugin.js";

/** Three years of hourly rounds. */
export const YEARS_OF_ROUNDS = 3 * 365 * 24;

const UIDS = 256;
const BLOCKS_AN_HOUR = 300;
const BLOCK_MS = 12_000;
const START_MS = parseTime("2023-01-01T00:00:00Z") / 1000;
const SUBNET = { name: "years", netuid: 1 };

const key = (name: string): Signer => signerFromSeed(Buffer.from(sha256(name), "hex"));
const ownKey = (hotkey: string): Neuron => ({ hotkey, coldkey: hotkey });

/** A program that is unlike that of any other author. */
function program(author: string): string {
  const random = randomStream(author);
  const term = (depth: number): string =>
    depth === 0
      ? random.pick(["x", "f(x)", "y[0]", "x.y", `${random.int(0, 9999)}`])
      : `(${term(random.int(0, depth - 1))} ${random.pick("+ - * / % & | <".split(" "))} ${term(depth - 1)})`;
  return Array.from({ length: 12 }, () => `x = ${term(4)};`).join("\n");
}

/** The entry of the miner with this name. */
export async function entryOf(name: string): Promise<{ ticket: Ticket; files: SourceFile[] }> {
  const files = [
    { path: "main.js", bytes: Buffer.from(program(name)) },
    { path: "skill", bytes: Buffer.from(`${randomStream(name, "skill").int(100, 900)}`) },
  ];
  return { ticket: await signTicket(key(name), { subnet: SUBNET, name, files }), files };
}

function blockAt(number: number): Block {
  const time = formatTime((START_MS + number * BLOCK_MS) * 1000);
  return { number, hash: `0x${sha256(`block ${number}`)}`, time };
}

/**
 * Plays hourly rounds until the ledger has this many, going on from where it ends. Each hour one of
 * 256 uids passes to a new miner, and every second one of those submits.
 */
export async function playRounds(store: Store, rounds: number): Promise<void> {
  let nowMs = START_MS;
  const keeper = await openKeeper(store, () => nowMs);
  const { state } = keeper;
  const validators = ["first", "second", "third"].map(key);
  if (state.length === 0) {
    const owner = key("owner");
    const draft = await draftPolicy({
      subnet: SUBNET,
      challenge: trivialChallenge,
      owner: owner.address,
      validators: validators.map(({ address }) => address),
      incentive: { mechanism: "king-of-the-hill@2" },
    });
    await adoptPolicy(keeper, owner, draft);
  }

  const founders = (): Neuron[] =>
    Array.from({ length: UIDS }, (_, uid) => ownKey(key(`founder ${uid}`).address));
  let neurons = state.rounds.at(-1)?.chain.neurons ?? founders();
  const chain: Chain = {
    snapshot: () => Promise.resolve({ block: blockAt((nowMs - START_MS) / BLOCK_MS), neurons }),
    block(number) {
      nowMs = START_MS + number * BLOCK_MS;
      return Promise.resolve(blockAt(number));
    },
  };
  const work = { challenges: [trivialChallenge], sandbox: localSandbox(), chain, validators };
  if (state.rounds.length > 0 && !state.rounds.at(-1)?.closed) await runRound(keeper, work);

  for (let round = state.rounds.length + 1; round <= rounds; round++) {
    nowMs = START_MS + round * BLOCKS_AN_HOUR * BLOCK_MS;
    const name = `miner ${round}`;
    const entry = round % 2 === 1 ? await entryOf(name) : undefined;
    if (entry) await admit(keeper, entry.ticket, entry.files);
    const hotkey = entry?.ticket.claim.hotkey ?? encodeAddress(Buffer.from(sha256(name), "hex"));
    neurons = neurons.with(randomStream(name, "uid").int(0, UIDS - 1), ownKey(hotkey));
    await runRound(keeper, work);
  }
}
