import {
  encodeAddress,
  formatTime,
  parseTime,
  randomStream,
  sha256,
  type SourceFile,
} from "@tallyproof/core";
import {
  amendmentMessage,
  type Block,
  type Neuron,
  nextStep,
  openDuties,
  openRound,
  type RecordBody,
  scoreMessage,
  type Ticket,
} from "@tallyproof/ledger";
import { nextTime } from "@tallyproof/ledger/internal";
import { createDetector, type Fingerprint, NEWEST_ALGORITHM_VERSION } from "@tallyproof/similarity";
import { draftPolicy, type Signer, signerFromSeed, signTicket } from "@tallyproof/validator";
import { evidenceOf, IMAGE_DIGEST, trivialChallenge } from "./plugin.js";
import type { Scribe } from "./scribe.js";

/** Three years of hourly rounds. */
export const YEARS_OF_ROUNDS = 3 * 365 * 24;

const UIDS = 256;
const BLOCKS_AN_HOUR = 300;
const BLOCK_TIME = 12_000_000;
const START = parseTime("2023-01-01T00:00:00Z");
const ROUNDS_A_FLUSH = 20;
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

interface Entry {
  readonly ticket: Ticket;
  readonly files: readonly SourceFile[];
}

/** The entry of the miner with this name. */
export async function entryOf(name: string): Promise<Entry> {
  const files = [
    { path: "main.js", bytes: Buffer.from(program(name)) },
    { path: "skill", bytes: Buffer.from(`${randomStream(name, "skill").int(100, 900)}`) },
  ];
  return { ticket: await signTicket(key(name), { subnet: SUBNET, name, files }), files };
}

function blockAt(number: number): Block {
  const time = formatTime(START + number * BLOCK_TIME);
  return { number, hash: `0x${sha256(`block ${number}`)}`, time };
}

/**
 * Plays hourly rounds until the ledger has this many, going on from where it ends. Each hour one of
 * 256 uids passes to a new miner, and every second one of those submits.
 */
export async function playRounds(scribe: Scribe, rounds: number): Promise<void> {
  const { state } = scribe;
  const validators = ["first", "second", "third"].map(key);
  const detector = createDetector({ algorithmVersion: NEWEST_ALGORITHM_VERSION });
  if (state.length === 0) scribe.append(await founding(validators), START);
  const stranger = (name: string): Neuron =>
    ownKey(encodeAddress(Buffer.from(sha256(name), "hex")));
  let neurons =
    state.rounds.at(-1)?.chain.neurons ??
    Array.from({ length: UIDS }, (_, uid) => stranger(`${uid}`));

  for (let round = state.rounds.length + 1; round <= rounds; round++) {
    const [name, block] = [`miner ${round}`, blockAt(round * BLOCKS_AN_HOUR)];
    const entry = round % 2 === 1 ? await entryOf(name) : undefined;
    const time = parseTime(block.time);
    if (entry) {
      const { claim, signature } = entry.ticket;
      scribe.append({ type: "submission", claim, signature }, time);
    }
    const newcomer = entry ? ownKey(entry.ticket.claim.hotkey) : stranger(name);
    neurons = neurons.with(randomStream(name, "uid").int(0, UIDS - 1), newcomer);
    scribe.append({ type: "round", round, chain: { block, neurons } }, time + 1);
    const files = entry?.files ?? [];
    await finishRound(scribe, validators, files, entry && detector.fingerprint(files));
    if (round % ROUNDS_A_FLUSH === 0 || round === rounds) await scribe.flush();
  }
}

async function founding(validators: readonly Signer[]): Promise<RecordBody> {
  const owner = key("owner");
  const { policy } = await draftPolicy({
    subnet: SUBNET,
    challenge: trivialChallenge,
    owner: owner.address,
    validators: validators.map(({ address }) => address),
  });
  const amendment = { action: "policy", policy } as const;
  const signature = await owner.sign(amendmentMessage(amendment, "0".repeat(64)));
  return { type: "amendment", amendment, signature };
}

/** Takes the open round's steps. It has at most one entry, which is like no other. */
async function finishRound(
  scribe: Scribe,
  validators: readonly Signer[],
  files: readonly SourceFile[],
  fingerprint: Fingerprint | undefined,
): Promise<void> {
  const { state } = scribe;
  const append = (body: RecordBody): void => {
    scribe.append(body, nextTime(state, 0));
  };
  for (let round = openRound(state); round; round = openRound(state)) {
    const step = nextStep(state, round, nextTime(state, 0));
    if (step.kind === "record") append(step.body);
    else if (step.kind === "seed") {
      const block = blockAt(step.blockNumber);
      scribe.append({ type: "seed", block }, parseTime(block.time));
    } else if (step.kind === "build") {
      const built = { imageDigest: IMAGE_DIGEST, fingerprint: scribe.put(fingerprint) };
      append({
        type: "build",
        submission: step.submission.id,
        outcome: { status: "built", ...built },
      });
    } else if (step.kind === "compare") {
      const { ownTokens = 0, opaqueBytes = 0, opaqueShare = 0 } = fingerprint?.legibility ?? {};
      const measured = step.stage === "first" && {
        legibility: { ownTokens, opaqueBytes, opaqueShare },
      };
      const finding = {
        verdict: "passed",
        reason: "below-threshold",
        logged: [],
        ...measured,
      } as const;
      append({ type: "comparison", submission: step.submission.id, stage: step.stage, finding });
    } else if (step.kind !== "wait") throw new Error(`No ${step.kind} step was expected.`);
    else
      for (const { claim: duty, stage } of openDuties(state)) {
        const evidence = evidenceOf(files, duty.seed);
        const result = trivialChallenge.grade({ stage, seed: duty.seed }, evidence);
        const claim = {
          ...duty,
          imageDigest: IMAGE_DIGEST,
          evidenceHash: scribe.put(evidence),
          result,
        };
        const signer = validators.find(({ address }) => address === duty.validator);
        const signature = (await signer?.sign(scoreMessage(claim))) ?? "";
        append({ type: "score", claim, signature, confirmed: true });
      }
  }
}
