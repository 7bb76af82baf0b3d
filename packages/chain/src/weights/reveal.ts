import { hexToU8a } from "@dedot/utils";
import { canonicalJson, decodeAddress, fields, sha256, validate } from "@tallyproof/core";
import * as z from "zod";
import { eventsAt } from "../calls/events.js";
import type { TransactOptions } from "../calls/transact.js";
import { unlessPruned } from "../errors.js";
import { accessOf, type NodeAccess, type SubtensorNode } from "../node/node.js";
import type { ChainState } from "../node/state.js";
import { values } from "../node/values.js";
import { rowSchema } from "../subnet/metagraph.js";
import { storageIndex } from "../subnet/place.js";
import type { SentWeights } from "./send.js";

/** What became of weights that were sent, as of a finalised block. */
export interface RevealOutcome {
  /** `lost`: the chain dropped the commit without a word, and the earlier weights stand. */
  readonly status: "pending" | "set" | "lost";
  /** The block that decided it, or else the newest that was looked at. */
  readonly block: number;
}

/** The schema of {@link SentWeights}, for reading them back from a file. */
export function sentWeightsSchema(): z.ZodType<SentWeights> {
  const [count, counts] = [z.int().min(0), z.array(z.int().min(0))];
  return z.object({
    validator: fields.address(),
    block: z.object({ number: count, hash: z.string(), time: z.string() }),
    payload: z.object({
      netuid: count,
      uids: counts,
      weights: counts,
      mechid: count.optional(),
      version_key: count.optional(),
    }),
    commit: z.object({ hash: fields.hash(), round: count, revealBlock: count }).optional(),
  });
}

const indexOf = ({ payload }: SentWeights): number =>
  storageIndex({ netuid: payload.netuid, mechanismId: payload.mechid });

async function isQueued(state: ChainState, sent: SentWeights): Promise<boolean> {
  const commit = z.tuple([z.unknown(), z.unknown(), values.hex(), z.unknown()]);
  const entry = z.tuple([z.unknown(), z.array(commit)]);
  const epochs = await state.entries(
    entry,
    "SubtensorModule.TimelockedWeightCommits",
    indexOf(sent),
  );
  return epochs.some(([, commits]) =>
    commits.some(([, , sealed]) => sha256(hexToU8a(sealed)) === sent.commit?.hash),
  );
}

async function announcesReveal(state: ChainState, sent: SentWeights): Promise<boolean> {
  const ours = z.tuple([
    z.literal(indexOf(sent)),
    values.address().pipe(z.literal(sent.validator)),
  ]);
  return (await eventsAt(state)).some(
    ({ name, data }) =>
      name === "SubtensorModule.TimelockedWeightsRevealed" && ours.safeParse(data).success,
  );
}

async function holdsRow(state: ChainState, sent: SentWeights): Promise<boolean> {
  const { netuid, uids, weights } = sent.payload;
  const hotkey = decodeAddress(sent.validator);
  const uid = await state.read(values.count().optional(), "SubtensorModule.Uids", netuid, hotkey);
  if (uid === undefined) return false;
  const row = await state.read(rowSchema(), "SubtensorModule.Weights", indexOf(sent), uid);
  return canonicalJson(row) === canonicalJson(uids.map((each, at) => [each, weights[at]]));
}

/** Finds the block in which the commit left the queue. Only there does a reveal leave an event. */
async function judge(access: NodeAccess, sent: SentWeights, head: number): Promise<RevealOutcome> {
  const stateOf = async (number: number): Promise<ChainState> =>
    access.stateAt(await access.hashOf(number));
  let [queued, gone] = [sent.block.number, head];
  let isKnown = true;
  while (gone - queued > 1) {
    const middle = Math.floor((queued + gone) / 2);
    const there = await unlessPruned(stateOf(middle).then((state) => isQueued(state, sent)));
    if (there === false) gone = middle;
    else [queued, isKnown] = [middle, there === true];
  }
  // If that block is pruned, the stored row is all that is left to go by.
  const isSet = isKnown
    ? await announcesReveal(await stateOf(gone), sent)
    : await holdsRow(await stateOf(head), sent);
  return { status: isSet ? "set" : "lost", block: gone };
}

/**
 * Says whether sent weights count yet. A reveal that fails emits nothing, although the commit has
 * used up the rate limit, so this is the only way to know.
 */
export async function checkReveal(node: SubtensorNode, sent: SentWeights): Promise<RevealOutcome> {
  validate(sentWeightsSchema(), sent, "The sent weights");
  if (!sent.commit) return { status: "set", block: sent.block.number };
  const access = accessOf(node);
  const head = await access.head("finalised");
  const isPending =
    head.number <= sent.block.number || (await isQueued(await access.stateAt(head.hash), sent));
  return isPending ? { status: "pending", block: head.number } : judge(access, sent, head.number);
}

/** Waits until {@link checkReveal} says `set` or `lost`. With the usual tempo, that is up to 72 minutes. */
export async function awaitReveal(
  node: SubtensorNode,
  sent: SentWeights,
  options?: TransactOptions,
): Promise<RevealOutcome> {
  for (;;) {
    const outcome = await checkReveal(node, sent);
    if (outcome.status !== "pending") return outcome;
    const next = Math.max(outcome.block + 1, sent.commit?.revealBlock ?? 0);
    await accessOf(node).reach(next, options?.signal);
  }
}
