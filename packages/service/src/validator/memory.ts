import type { ChainCursor, RoundWeights, SentWeights } from "@tallyproof/chain";
import { sentWeightsSchema } from "@tallyproof/chain/internal";
import { fields, parseJson, validate } from "@tallyproof/core";
import type { Shelf } from "@tallyproof/validator";
import * as z from "zod";

/** One value on a validator's shelf, which outlives the process. */
export interface Kept<Value> {
  readonly value: Value | undefined;
  set(value: Value): Promise<void>;
}

/** Private evidence has been graded again up to this record, when this round was the last closed. */
export interface Regraded {
  readonly round: number;
  readonly index: number;
}

/** What the last audit that passed found. */
export interface Verified {
  readonly cursor?: ChainCursor;
  readonly weights?: RoundWeights;
  readonly regraded?: Regraded;
}

/** The calls whose fate is unknown, and the last one that has not failed. */
export interface Sending {
  readonly pending: readonly SentWeights[];
  readonly last?: SentWeights;
}

async function keep<Value>(
  shelf: Shelf,
  name: string,
  schema: z.ZodType<Value>,
): Promise<Kept<Value>> {
  const stored = await shelf.read(name);
  const kept = {
    value: stored && validate(schema, parseJson(stored, name), name),
    async set(value: Value) {
      const text = JSON.stringify(value);
      if (text !== JSON.stringify(kept.value)) await shelf.write(name, text);
      kept.value = value;
    },
  };
  return kept;
}

function verifiedSchema(): z.ZodType<Verified> {
  const count = z.int().min(0);
  const neurons = z.array(z.object({ hotkey: z.string(), coldkey: z.string() }));
  const weights = z.object({
    round: count,
    netuid: count,
    weights: z.record(z.string(), z.number()),
    mechanismId: count.optional(),
    versionKey: count.optional(),
    burnHotkey: z.string().optional(),
    asOf: z.object({ block: z.object({ number: count }), neurons }).optional(),
  });
  const cursor = z.object({ length: count, head: fields.hash(), block: count });
  const regraded = z.object({ round: count, index: count });
  return z.object({ cursor, weights, regraded }).partial();
}

export async function openMemory(
  shelf: Shelf,
  hotkey: string,
): Promise<{ verified: Kept<Verified>; sending: Kept<Sending> }> {
  const sent = sentWeightsSchema();
  const sendingSchema = z.object({ pending: z.array(sent), last: sent.optional() });
  return {
    verified: await keep(shelf, `service/${hotkey}/verified.json`, verifiedSchema()),
    sending: await keep<Sending>(shelf, `service/${hotkey}/sending.json`, sendingSchema),
  };
}
