import type { Block } from "@tallyproof/ledger";
import * as z from "zod";
import { accessOf, dated, type SubtensorNode } from "../node/node.js";
import { values } from "../node/values.js";
import { type Place, placeOf, type SubnetQuery } from "./place.js";

/** The holder of one uid, and how it stands. */
export interface MetagraphNeuron {
  readonly uid: number;
  readonly hotkey: string;
  readonly coldkey: string;
  /** The block in which the uid was taken. A hotkey swap leaves it as it is. */
  readonly registeredAt: number;
  /** The block of its last weights or commit, or else of its registration. */
  readonly lastUpdate: number;
  readonly validatorPermit: boolean;
  /** In rao, as the chain counts it: alpha plus weighted tao. */
  readonly stake: bigint;
  /** Of 65535, from the last epoch. */
  readonly incentive: number;
  readonly dividends: number;
}

/** A subnet's uids at one block. */
export interface Metagraph {
  readonly netuid: number;
  readonly block: Block;
  readonly owner: { readonly hotkey: string; readonly coldkey: string };
  /** In order of uid. */
  readonly neurons: readonly MetagraphNeuron[];
}

export async function metagraphAt(node: SubtensorNode, place: Place): Promise<Metagraph> {
  const { netuid, index, state } = place;
  const [addresses, counts] = [z.array(values.address()), z.array(values.count())];
  const schema = z.object({
    ownerHotkey: values.address(),
    ownerColdkey: values.address(),
    hotkeys: addresses,
    coldkeys: addresses,
    blockAtRegistration: counts,
    validatorPermit: z.array(z.boolean()),
    totalStake: z.array(values.amount()),
    dividends: counts,
  });
  const [graph, lastUpdate, incentive, block] = await Promise.all([
    state.call(schema, "SubnetInfoRuntimeApi_get_metagraph", netuid),
    state.read(counts, "SubtensorModule.LastUpdate", index),
    state.read(counts, "SubtensorModule.Incentive", index),
    dated(accessOf(node), place.block),
  ]);
  const neurons = graph.hotkeys.map((hotkey, uid) => ({
    uid,
    hotkey,
    coldkey: graph.coldkeys[uid] ?? hotkey,
    registeredAt: graph.blockAtRegistration[uid] ?? 0,
    lastUpdate: lastUpdate[uid] ?? 0,
    validatorPermit: graph.validatorPermit[uid] ?? false,
    stake: graph.totalStake[uid] ?? 0n,
    incentive: incentive[uid] ?? 0,
    dividends: graph.dividends[uid] ?? 0,
  }));
  const owner = { hotkey: graph.ownerHotkey, coldkey: graph.ownerColdkey };
  return { netuid, block, owner, neurons };
}

/**
 * Who holds each uid of a subnet.
 *
 * @throws `InputError` `UNKNOWN_SUBNET` or `UNKNOWN_BLOCK`.
 */
export async function readMetagraph(node: SubtensorNode, query: SubnetQuery): Promise<Metagraph> {
  return metagraphAt(node, await placeOf(node, query));
}

/** Pairs of a uid and a weight, as the chain stores them. */
export type StoredRow = readonly (readonly [uid: number, value: number])[];

export const rowSchema = (): z.ZodType<StoredRow> =>
  z.array(z.tuple([values.count(), values.count()]));

/**
 * The weights that validators have set, by the validator's uid. A commit shows only once it is
 * revealed.
 *
 * @throws as {@link readMetagraph} does.
 */
export async function readWeights(
  node: SubtensorNode,
  query: SubnetQuery,
): Promise<Map<number, StoredRow>> {
  const { state, index } = await placeOf(node, query);
  const entry = z.tuple([values.count(), rowSchema()]);
  const rows = await state.entries(entry, "SubtensorModule.Weights", index);
  return new Map(rows.filter(([, row]) => row.length > 0).sort(([a], [b]) => a - b));
}
