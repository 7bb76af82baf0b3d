import * as z from "zod";
import { registryOf } from "../node/registry.js";
import type { ChainState } from "../node/state.js";

/** Something that happened in a block. */
export interface ChainEvent {
  /** Like `System.ExtrinsicFailed`. */
  readonly name: string;
  readonly data: unknown;
  /** The position of the extrinsic that caused it, if one did. */
  readonly extrinsic?: number;
}

export function eventsAt(state: ChainState): Promise<ChainEvent[]> {
  const inner = z.object({ name: z.string(), data: z.unknown().optional() });
  const record = z
    .object({
      phase: z.object({ value: z.number().optional() }),
      event: z.object({ pallet: z.string(), palletEvent: z.unknown().optional() }),
    })
    .transform(({ phase, event }): ChainEvent => {
      const { name = "", data } = inner.safeParse(event.palletEvent).data ?? {};
      return { name: `${event.pallet}.${name}`, data, extrinsic: phase.value };
    });
  return state.read(z.array(record), "System.Events");
}

/** The chain's name for the error of a block's extrinsic, if it failed. */
export async function failureOf(state: ChainState, position: number): Promise<string | undefined> {
  const failed = (await eventsAt(state)).find(
    ({ name, extrinsic }) => name === "System.ExtrinsicFailed" && extrinsic === position,
  );
  if (!failed) return undefined;
  const schema = z.object({
    dispatchError: z.object({ type: z.string(), value: z.unknown().optional() }),
  });
  const { type = "ExtrinsicFailed", value } =
    schema.safeParse(failed.data).data?.dispatchError ?? {};
  const inPallet = z.object({ index: z.number(), error: z.templateLiteral(["0x", z.string()]) });
  const error = type === "Module" ? inPallet.safeParse(value).data : undefined;
  return (error && registryOf(state.runtime).findErrorMeta(error)?.name) ?? type;
}
