import { $Metadata, type MetadataLatest, PortableRegistry } from "@dedot/codecs";
import { concatU8a, HASHERS, u8aToHex, xxhashAsU8a } from "@dedot/utils";
import { unsupportedRuntime } from "../errors.js";

/** The two numbers that a signature covers. */
export interface RuntimeVersion {
  readonly specVersion: number;
  readonly transactionVersion: number;
}

/** One item of a pallet's storage. */
export interface StorageItem {
  /** With fewer keys than it has, the prefix of all entries that start with those. */
  key(keys: readonly unknown[]): string;
  /** The last key of an entry of this map, given the keys before it. */
  lastKey(key: string, keys: readonly unknown[]): unknown;
  encode(value: unknown): string;
  /** Null gives the default, or nothing if it has none. */
  decode(raw: string | null): unknown;
}

/** Encodes and decodes by one runtime's own metadata, so no index or type is assumed. */
export interface Runtime extends RuntimeVersion {
  /** A `PortableRegistry` of `@dedot/codecs`. */
  readonly registry: unknown;
  /** `name` is like `System.Events`. Nothing if this runtime lacks it. */
  storage(name: string): StorageItem | undefined;
  /** `name` is like `SubtensorModule.set_weights`. Nothing if this runtime lacks it. */
  call(name: string, params: Readonly<Record<string, unknown>>): Uint8Array | undefined;
  /** `name` is like `AccountNonceApi_account_nonce`. */
  api(name: string): { input(args: readonly unknown[]): string; output: number };
  constant(name: string): unknown;
}

type Pallet = MetadataLatest["pallets"][number];

const HASH_BYTES: Readonly<Record<string, number>> = { twox64Concat: 8, blake2_128Concat: 16 };

/** @param metadata SCALE, beginning with `meta`. */
export function runtimeOf(metadata: string | Uint8Array, version: RuntimeVersion): Runtime {
  let registry: PortableRegistry;
  try {
    registry = new PortableRegistry($Metadata.tryDecode(metadata).latest);
  } catch (cause) {
    throw unsupportedRuntime("The node's metadata cannot be read", cause);
  }
  const { pallets, apis } = registry.metadata;
  const split = (name: string): [Pallet | undefined, string | undefined] => {
    const [pallet, item] = name.split(".");
    return [pallets.find((each) => each.name === pallet), item];
  };
  const items = new Map<string, StorageItem | undefined>();

  return {
    ...version,
    registry,
    storage(name) {
      if (!items.has(name)) items.set(name, storageItem(registry, ...split(name)));
      return items.get(name);
    },
    call(name, params) {
      const [pallet, callName] = split(name);
      const calls = pallet?.calls && registry.findType(pallet.calls.typeId).typeDef;
      const call = calls?.type === "Enum" && calls.value.members.find((it) => it.name === callName);
      if (!pallet || !call) return undefined;
      const fields = call.fields.map(({ name: field = "", typeId }) => {
        if (field in params) return registry.findCodec(typeId).tryEncode(params[field]);
        throw unsupportedRuntime(`The runtime's ${name} has the unknown argument ${field}`);
      });
      return concatU8a(Uint8Array.of(pallet.index, call.index), ...fields);
    },
    api(name) {
      const method = apis
        .flatMap((api) => api.methods.filter((each) => `${api.name}_${each.name}` === name))
        .at(0);
      if (!method) throw unsupportedRuntime(`The runtime has no ${name}`);
      const input = (args: readonly unknown[]): string =>
        u8aToHex(
          concatU8a(
            ...method.inputs.map(({ typeId }, at) =>
              registry.findCodec(typeId).tryEncode(args[at]),
            ),
          ),
        );
      return { input, output: method.output };
    },
    constant(name) {
      const [pallet, constantName] = split(name);
      const constant = pallet?.constants.find((each) => each.name === constantName);
      return constant && registry.findCodec(constant.typeId).tryDecode(constant.value);
    },
  };
}

function storageItem(
  registry: PortableRegistry,
  pallet: Pallet | undefined,
  name: string | undefined,
): StorageItem | undefined {
  const entry = pallet?.storage?.entries.find((each) => each.name === name);
  if (!pallet?.storage || !entry) return undefined;
  const { storageType } = entry;
  const prefix = concatU8a(xxhashAsU8a(pallet.storage.prefix, 128), xxhashAsU8a(entry.name, 128));
  const hashers = storageType.type === "Map" ? storageType.value.hashers : [];
  function keyCodec(position: number): ReturnType<PortableRegistry["findCodec"]> {
    if (storageType.type !== "Map") throw unsupportedRuntime(`${name} takes no key`);
    const { keyTypeId } = storageType.value;
    const { typeDef } = registry.findType(keyTypeId);
    const parts = hashers.length > 1 && typeDef.type === "Tuple" ? typeDef.value.fields : [];
    return registry.findCodec(parts[position] ?? keyTypeId);
  }
  function key(keys: readonly unknown[]): string {
    const parts = keys.map((value, position) => {
      const hash = HASHERS[hashers[position] ?? ""];
      if (!hash) throw unsupportedRuntime(`${name} takes fewer than ${keys.length} keys`);
      return hash(keyCodec(position).tryEncode(value));
    });
    return u8aToHex(concatU8a(prefix, ...parts));
  }
  const codec = registry.findCodec(storageType.value.valueTypeId);
  return {
    key,
    lastKey(whole, keys) {
      const start = key(keys).length + 2 * (HASH_BYTES[hashers[keys.length] ?? ""] ?? 0);
      return keyCodec(keys.length).tryDecode(`0x${whole.slice(start)}`);
    },
    encode: (value) => u8aToHex(codec.tryEncode(value)),
    decode: (raw) =>
      raw === null && entry.modifier === "Optional"
        ? undefined
        : codec.tryDecode(raw ?? entry.default),
  };
}
