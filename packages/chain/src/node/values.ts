import { AccountId32 } from "@dedot/codecs";
import { hexToU8a } from "@dedot/utils";
import { encodeAddress } from "@tallyproof/core";
import * as z from "zod";
import { unsupportedRuntime } from "../errors.js";

/** Schemas of what a node gives. A runtime may widen a number, so any width is read. */
export const values = {
  count: (): z.ZodType<number> => z.union([z.number(), z.bigint()]).transform(Number),
  amount: (): z.ZodType<bigint> => z.union([z.int(), z.bigint()]).transform(BigInt),
  hex: (): z.ZodType<string> => z.string().regex(/^0x[0-9a-f]*$/),
  address: (): z.ZodType<string> =>
    z.instanceof(AccountId32).transform(({ raw }) => encodeAddress(hexToU8a(raw))),
  /** The name of an enum's variant, whether or not it carries a value. */
  variant: (): z.ZodType<string> =>
    z.union([z.string(), z.object({ type: z.string() }).transform(({ type }) => type)]),
};

/** Checks what a node gave. A wrong shape is the node's doing, never the caller's. */
export function expectShape<Value>(schema: z.ZodType<Value>, value: unknown, name: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const path = result.error.issues[0]?.path.join(".");
  throw unsupportedRuntime(`The node's ${name} has an unknown shape${path ? ` at ${path}` : ""}`);
}
