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
    .array(z.object({ hotkey: key, coldkey: key }))
    .refine(
      (neurons) => new Set(neurons.map(({ hotkey }) => hotkey)).size === neurons.length,
      "expected each hotkey once",
    );
}

export function chainSnapshotSchema(): z.ZodType<ChainSnapshot> {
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
    }),
);

/** The subnet at the highest block of the file. */
export function snapshotOf({ blocks, neurons }: ChainFile): ChainSnapshot {
  return { block: blocks.reduce((a, b) => (b.number > a.number ? b : a)), neurons };
}
