import * as z from "zod";
import { unsupportedRuntime } from "../errors.js";
import { registryOf } from "./registry.js";
import type { Rpc } from "./rpc.js";
import type { Runtime, StorageItem } from "./runtime.js";
import { expectShape, values } from "./values.js";

const PAGE = 500;

/** The chain's state at one block, so that no two reads disagree. */
export interface ChainState {
  readonly runtime: Runtime;
  /** An item of storage, such as `SubtensorModule.Tempo`. */
  read<Value>(schema: z.ZodType<Value>, name: string, ...keys: unknown[]): Promise<Value>;
  /** The same, but nothing if this runtime has no such item. */
  readIfThere<Value>(
    schema: z.ZodType<Value>,
    name: string,
    ...keys: unknown[]
  ): Promise<Value | undefined>;
  /** Each last key and value of a map, under the keys before it. */
  entries<Entry>(schema: z.ZodType<Entry>, name: string, ...keys: unknown[]): Promise<Entry[]>;
  /** Calls a runtime API. */
  call<Value>(schema: z.ZodType<Value>, name: string, ...args: unknown[]): Promise<Value>;
}

export function stateAt(rpc: Rpc, runtime: Runtime, hash: string): ChainState {
  async function ask<Value>(
    schema: z.ZodType<Value>,
    method: string,
    ...params: unknown[]
  ): Promise<Value> {
    return expectShape(schema, await rpc.request(method, ...params, hash), method);
  }
  function itemOf(name: string): StorageItem {
    const item = runtime.storage(name);
    if (!item) throw unsupportedRuntime(`The runtime has no ${name}`);
    return item;
  }
  const read: ChainState["read"] = async (schema, name, ...keys) => {
    const item = itemOf(name);
    const raw = await ask(values.hex().nullish(), "state_getStorage", item.key(keys));
    return expectShape(schema, item.decode(raw ?? null), name);
  };

  return {
    runtime,
    read,
    readIfThere: async (schema, name, ...keys) =>
      runtime.storage(name) && read(schema, name, ...keys),
    async entries(schema, name, ...keys) {
      const item = itemOf(name);
      const prefix = item.key(keys);
      const changes = z.array(z.tuple([values.hex(), values.hex().nullable()]));
      const found: unknown[] = [];
      for (let start: string | undefined = prefix; start !== undefined;) {
        const page: string[] = await ask(
          z.array(values.hex()),
          "state_getKeysPaged",
          ...[prefix, PAGE, start],
        );
        if (page.length === 0) break;
        const sets = await ask(z.array(z.object({ changes })), "state_queryStorageAt", page);
        for (const [key, raw] of sets.flatMap((set) => set.changes)) {
          found.push([item.lastKey(key, keys), item.decode(raw)]);
        }
        start = page[PAGE - 1];
      }
      return expectShape(z.array(schema), found, name);
    },
    async call(schema, name, ...args) {
      const api = runtime.api(name);
      const raw = await ask(values.hex(), "state_call", name, api.input(args));
      return expectShape(schema, registryOf(runtime).findCodec(api.output).tryDecode(raw), name);
    },
  };
}
