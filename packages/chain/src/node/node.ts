import { setTimeout as sleep } from "node:timers/promises";
import * as $ from "@dedot/shape";
import { u8aToHex } from "@dedot/utils";
import { formatTime, InfrastructureError, InputError } from "@tallyproof/core";
import { checkNumber, checkOptions } from "@tallyproof/core/internal";
import type { Block } from "@tallyproof/ledger";
import * as z from "zod";
import { unlessPruned, unsupportedRuntime } from "../errors.js";
import { registryOf } from "./registry.js";
import { openRpc, type Rpc } from "./rpc.js";
import { type Runtime, runtimeOf } from "./runtime.js";
import { type ChainState, stateAt } from "./state.js";
import { expectShape, values } from "./values.js";

const READABLE_METADATA = [16, 15];
const STALL_MS = 600_000;

/** Options of {@link connectNode}. */
export interface NodeOptions {
  /** How long a request waits for a lost connection to come back. Default 60,000. */
  readonly patienceMs?: number;
  /** How often to ask for a block that is awaited. Default: twice a block. */
  readonly pollMs?: number;
}

/** A connection to a Bittensor node. It connects when first used, and again after a loss. */
export interface SubtensorNode {
  /** The newest finalised block. */
  finalised(): Promise<Block>;
  /** A finalised block, or nothing while it is still to come. */
  block(number: number): Promise<Block | undefined>;
  /** Ends the connection. Requests under way fail. */
  close(): void;
}

/** A block, without the time that takes a further request. */
export type BlockId = Pick<Block, "number" | "hash">;

/** What the package's own functions need of a node. */
export interface NodeAccess {
  readonly rpc: Rpc;
  head(which: "finalised" | "best"): Promise<BlockId>;
  /** Of a block that exists. */
  hashOf(number: number): Promise<string>;
  stateAt(hash: string): Promise<ChainState>;
  /** In hex. */
  extrinsicsOf(hash: string): Promise<string[]>;
  blockTimeMs(): Promise<number>;
  /** Waits until this block is finalised, and gives the newest that is. */
  reach(number: number, signal: AbortSignal | undefined): Promise<BlockId>;
}

const ACCESS = Symbol.for("tallyproof.chain.access");

export function accessOf(node: SubtensorNode): NodeAccess {
  const access = (node as { [ACCESS]?: NodeAccess } | null | undefined)?.[ACCESS];
  if (access) return access;
  throw new InputError("INVALID_ARGUMENT", "node is wrong. Pass what connectNode(url) returns.");
}

async function fetchMetadata(rpc: Rpc, hash: string): Promise<string> {
  const call = async (name: string, input: string): Promise<string> =>
    expectShape(values.hex(), await rpc.request("state_call", name, input, hash), name);
  const offered = $.Vec($.u32).tryDecode(await call("Metadata_metadata_versions", "0x"));
  const version = READABLE_METADATA.find((each) => offered.includes(each));
  if (!version) throw unsupportedRuntime("The node offers no metadata of version 15 or 16");
  const raw = await call("Metadata_metadata_at_version", u8aToHex($.u32.tryEncode(version)));
  return $.Option($.PrefixedHex).tryDecode(raw) ?? "0x";
}

function openAccess(rpc: Rpc, pollMs: number | undefined): NodeAccess {
  const runtimes = new Map<number, Runtime>();
  let blockTime: number | undefined;
  async function ask<Value>(
    schema: z.ZodType<Value>,
    method: string,
    ...params: unknown[]
  ): Promise<Value> {
    return expectShape(schema, await rpc.request(method, ...params), method);
  }

  const access: NodeAccess = {
    rpc,
    async head(which) {
      const method = which === "best" ? "chain_getBlockHash" : "chain_getFinalizedHead";
      const hash = await ask(values.hex(), method);
      const header = await ask(z.object({ number: z.coerce.number() }), "chain_getHeader", hash);
      return { number: header.number, hash };
    },
    hashOf: (number) => ask(values.hex(), "chain_getBlockHash", number),
    async stateAt(hash) {
      const schema = z.object({ specVersion: z.int(), transactionVersion: z.int() });
      const version = await ask(schema, "state_getRuntimeVersion", hash);
      const runtime =
        runtimes.get(version.specVersion) ?? runtimeOf(await fetchMetadata(rpc, hash), version);
      runtimes.set(version.specVersion, runtime);
      return stateAt(rpc, runtime, hash);
    },
    async extrinsicsOf(hash) {
      const schema = z.object({ block: z.object({ extrinsics: z.array(values.hex()) }) });
      return (await ask(schema, "chain_getBlock", hash)).block.extrinsics;
    },
    async blockTimeMs() {
      if (blockTime !== undefined) return blockTime;
      const { runtime } = await access.stateAt((await access.head("finalised")).hash);
      const half = runtime.constant("Timestamp.MinimumPeriod");
      return (blockTime = 2 * expectShape(values.count(), half, "block time"));
    },
    async reach(number, signal) {
      let seen = { number: -1, at: 0 };
      for (;;) {
        signal?.throwIfAborted();
        const head = await access.head("finalised");
        if (head.number >= number) return head;
        if (head.number > seen.number) seen = { number: head.number, at: Date.now() };
        if (Date.now() - seen.at > STALL_MS) {
          const problem = `The node has finalised nothing since block ${head.number}`;
          throw new InfrastructureError("NODE_STALLED", `${problem}. Try another node.`);
        }
        await sleep(pollMs ?? (await access.blockTimeMs()) / 2, undefined, { signal });
      }
    },
  };
  return access;
}

/** A block's time is in its first extrinsic too, which a node keeps when it drops the state. */
async function timeFromBody(access: NodeAccess, hash: string): Promise<number> {
  const { runtime } = await access.stateAt((await access.head("finalised")).hash);
  const [first] = await access.extrinsicsOf(hash);
  const call: unknown = first && registryOf(runtime).$Extrinsic.tryDecode(first).call;
  const schema = z.object({ palletCall: z.object({ params: z.object({ now: values.count() }) }) });
  return expectShape(schema, call, "first extrinsic").palletCall.params.now;
}

/** Adds its time to a block. */
export async function dated(access: NodeAccess, { number, hash }: BlockId): Promise<Block> {
  const stored = access.stateAt(hash).then((state) => state.read(values.count(), "Timestamp.Now"));
  const milliseconds = (await unlessPruned(stored)) ?? (await timeFromBody(access, hash));
  return { number, hash, time: formatTime(milliseconds * 1000) };
}

/**
 * Connects to a Bittensor node. Every index and type is taken from the node's own metadata, at the
 * block that is read.
 *
 * @throws `InputError` `BAD_URL`. Later calls may throw `InfrastructureError` `NODE_UNREACHABLE`,
 *   `NODE_ERROR`, `NODE_STALLED`, `STATE_PRUNED` or `UNSUPPORTED_RUNTIME`.
 * @example
 * const node = connectNode("ws://127.0.0.1:9944");
 */
export function connectNode(url: string, options?: NodeOptions): SubtensorNode {
  const { patienceMs = 60_000, pollMs } = checkOptions("options", options);
  checkNumber("patienceMs", patienceMs, { min: 0 });
  checkNumber("pollMs", pollMs ?? 0, { min: 0 });
  const access = openAccess(openRpc(url, patienceMs), pollMs);
  const node: SubtensorNode = {
    finalised: async () => dated(access, await access.head("finalised")),
    async block(number) {
      checkNumber("number", number, { min: 0, integer: true });
      if (number > (await access.head("finalised")).number) return undefined;
      return dated(access, { number, hash: await access.hashOf(number) });
    },
    close: () => {
      access.rpc.close();
    },
  };
  return Object.assign(node, { [ACCESS]: access });
}
