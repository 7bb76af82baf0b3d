import { defineFormat, fields, type FileFormat } from "@tallyproof/core";
import * as z from "zod";

/** One block of the chain. */
export interface Block {
  readonly number: number;
  /** `0x` and 64 lower-case hex digits. */
  readonly hash: string;
  /** RFC 3339. */
  readonly time: string;
}

/** The holder of one uid. */
export interface Neuron {
  readonly hotkey: string;
  readonly coldkey: string;
  /** The block of its registration, which tells a swapped hotkey from a recycled uid. */
  readonly registeredAt?: number;
}

/** The subnet at one block. */
export interface ChainSnapshot {
  readonly block: Block;
  /** In order of uid. */
  readonly neurons: readonly Neuron[];
  /** Made up, for trying things out. Its seeds prove nothing. */
  readonly practice?: true;
}

/** What a user exports from the chain, for a round or an audit. */
export interface ChainFile {
  readonly format: "tallyproof/chain";
  readonly formatVersion: 1;
  readonly netuid: number;
  /** In order of uid, as of the highest of `blocks`. */
  readonly neurons: readonly Neuron[];
  readonly blocks: readonly Block[];
  /** The subnet's owner. With it, a burn that the chain would pay is refused. */
  readonly owner?: Pick<Neuron, "hotkey" | "coldkey">;
}

export function blockSchema(): z.ZodType<Block> {
  return z.object({
    number: z.int().min(0),
    hash: z.string().regex(/^0x[0-9a-f]{64}$/, "expected 0x and 64 lower-case hex digits"),
    time: fields.time(),
  });
}

function neuronsSchema(): z.ZodType<readonly Neuron[]> {
  // Not checked as addresses: that costs a hash each, and a wrong one only fails to match a miner.
  const key = z.string().min(1);
  return z
    .array(z.object({ hotkey: key, coldkey: key, registeredAt: z.int().min(0).optional() }))
    .refine(
      (neurons) => new Set(neurons.map(({ hotkey }) => hotkey)).size === neurons.length,
      "expected each hotkey once",
    );
}

export function chainSnapshotSchema(): z.ZodObject & z.ZodType<ChainSnapshot> {
  return z.object({
    block: blockSchema(),
    neurons: neuronsSchema(),
    practice: z.literal(true).optional(),
  });
}

/** Reads a {@link ChainFile}. */
export const chainFormat: FileFormat<ChainFile> = /* @__PURE__ */ defineFormat<ChainFile>(
  "tallyproof/chain",
  1,
  () =>
    z.object({
      format: z.literal("tallyproof/chain"),
      formatVersion: z.literal(1),
      netuid: z.int().min(1),
      neurons: neuronsSchema(),
      blocks: z.array(blockSchema()).min(1),
      // The first release ignored this field, whatever it held.
      owner: z.object({ hotkey: z.string(), coldkey: z.string() }).optional().catch(undefined),
    }),
);

/** The subnet at the highest block of the file. */
export function snapshotOf({ blocks, neurons }: ChainFile): ChainSnapshot {
  return { block: blocks.reduce((a, b) => (b.number > a.number ? b : a)), neurons };
}

/** A snapshot's neurons, as a difference from those of the round before. */
export interface ChainChanges {
  /** How many uids there are. */
  readonly uids: number;
  readonly changes: readonly (Neuron & { readonly uid: number })[];
}

// More than any subnet has. It keeps a short line from standing for a huge record.
const MAX_UIDS = 4096;

export function chainChangesSchema(): z.ZodObject & z.ZodType<ChainChanges> {
  const uid = z.int().min(0).max(MAX_UIDS);
  // The rest of each neuron is checked once it stands in its place.
  const change = z.looseObject({ uid, hotkey: z.string(), coldkey: z.string() });
  return z.object({ uids: uid, changes: z.array(change) });
}

/** Whether two neurons say the same. */
export function isSameNeuron(a: Neuron, b: Neuron | undefined): b is Neuron {
  if (!b) return false;
  const agreeOn = (key: string): boolean => a[key as keyof Neuron] === b[key as keyof Neuron];
  return a === b || (Object.keys(a).every(agreeOn) && Object.keys(b).every(agreeOn));
}

/** What turns `before` into `after`, unless listing them all is as short. */
export function changesBetween(
  before: readonly Neuron[],
  after: readonly Neuron[],
): ChainChanges | undefined {
  const changes = after.flatMap((neuron, uid) =>
    isSameNeuron(neuron, before[uid]) ? [] : [{ ...neuron, uid }],
  );
  const isShorter = changes.length < after.length && after.length <= MAX_UIDS;
  return isShorter ? { uids: after.length, changes } : undefined;
}

/** Applies changes. A uid that nothing names is left empty, for the schema to refuse. */
export function neuronsAfter(
  before: readonly Neuron[],
  { uids, changes }: ChainChanges,
): (Neuron | undefined)[] {
  const changed = new Map(changes.map(({ uid, ...neuron }) => [uid, neuron]));
  return Array.from({ length: uids }, (_, uid) => changed.get(uid) ?? before[uid]);
}
