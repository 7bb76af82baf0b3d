import { once } from "node:events";
import type { AddressInfo } from "node:net";
import * as $ from "@dedot/shape";
import { u8aToHex } from "@dedot/utils";
import { type WebSocket, WebSocketServer } from "ws";
import { runtimeOf } from "../../src/node/runtime.js";
import { blockChain, RpcFailure } from "./blocks.js";
import { standInMetadata } from "./metadata.js";
import { genesisWorld, register, SETTINGS, type World } from "./rules.js";
import { metagraphOf, storageReader } from "./storage.js";

export interface StandInOptions {
  netuid?: number;
  /** The first is the subnet's owner. */
  neurons: { hotkey: string; coldkey?: string; permit?: boolean }[];
  settings?: Partial<typeof SETTINGS>;
  /** The block time that the metadata declares. */
  blockMs?: number;
  /** `clock`: a block each `blockMs`. `polled`: one whenever a client asks for the finalised
   * head, dated `blockMs` after the last. */
  pace?: "clock" | "polled";
  /** How many blocks finality lags. */
  lag?: number;
  /** Calls and storage items to leave out of the metadata. */
  without?: string[];
}

const runtimes = new Map();
function runtimeFor(blockMs: number, without: string[]) {
  const key = `${blockMs} ${without}`;
  if (!runtimes.has(key)) {
    const metadata = standInMetadata({ blockMs, without });
    const runtime = runtimeOf(metadata[16](), { specVersion: 424, transactionVersion: 1 });
    const encoded = {};
    const opaque = (version) =>
      (encoded[version] ??= u8aToHex($.Option($.U8a).tryEncode(metadata[version]())));
    runtimes.set(key, { runtime, opaque, read: storageReader(runtime, Object.keys(SETTINGS)) });
  }
  return runtimes.get(key);
}

/** A node of one subnet on loopback. It decodes by mainnet's metadata, and keeps the chain's rules. */
export async function standInNode(options: StandInOptions) {
  const { netuid = 7, blockMs = 12_000, pace = "polled", lag = 1, without = [] } = options;
  const { runtime, opaque, read } = runtimeFor(blockMs, without);
  const neurons = options.neurons.map((it) => ({ coldkey: it.hotkey, ...it }));
  const genesis = { ...genesisWorld(netuid, neurons[0]), time: Date.now() };
  Object.assign(genesis.settings, options.settings);
  for (const neuron of neurons) register(genesis, neuron);
  const chain = blockChain(runtime, genesis);
  const { blocks } = chain;

  const world = () => blocks.at(-1).world;
  function produce(change?: (world: World) => void) {
    const { time } = world();
    chain.produce(pace === "clock" ? Math.max(time + 1, Date.now()) : time + blockMs, change);
  }
  function blockAt(hash?: string) {
    const block = hash ? blocks.findLast((each) => each.hash === hash) : blocks.at(-1);
    if (block) return block;
    throw new RpcFailure(4003, "Client error: UnknownBlock");
  }
  function worldAt(hash?: string) {
    const { world: at } = blockAt(hash);
    if (world().number - at.number <= node.statesKept) return at;
    throw new RpcFailure(4003, `Client error: UnknownBlock: State already discarded for ${hash}`);
  }
  function headerOf(hash?: string) {
    const { number } = blockAt(hash).world;
    const parentHash = blocks[Math.max(0, number - 1)].hash;
    return { number: `0x${number.toString(16)}`, parentHash, digest: { logs: [] } };
  }

  const apis = {
    Metadata_metadata_versions: () => u8aToHex($.Vec($.u32).tryEncode([15, 16])),
    Metadata_metadata_at_version: (_, input) => opaque($.u32.tryDecode(input)),
    SubnetInfoRuntimeApi_get_metagraph: (at, input) =>
      metagraphOf(runtime, at, Buffer.from(input.replace("0x", ""), "hex").readUInt16LE()),
  };
  const methods = {
    chain_getFinalizedHead() {
      if (pace === "polled") produce();
      return blocks[Math.max(0, world().number - lag)].hash;
    },
    chain_getBlockHash: (number) => blocks[number ?? world().number]?.hash ?? null,
    chain_getHeader: headerOf,
    chain_getBlock: (hash) => ({
      block: { header: headerOf(hash), extrinsics: blockAt(hash).extrinsics },
    }),
    state_getRuntimeVersion: (hash) => ({
      specVersion: worldAt(hash).specVersion,
      transactionVersion: 1,
    }),
    state_call: (name, input, hash) => {
      if (name in apis) return apis[name](worldAt(hash), input);
      throw new RpcFailure(4003, `Exported method ${name} is not found`);
    },
    state_getStorage: (key, hash) => read(worldAt(hash), key).get(key) ?? null,
    state_getKeysPaged: (prefix, count, start, hash) =>
      [...read(worldAt(hash), prefix).keys()]
        .filter((key) => key.startsWith(prefix) && key > (start ?? ""))
        .sort()
        .slice(0, count),
    state_queryStorageAt: (keys, hash) => [
      { block: hash, changes: keys.map((key) => [key, methods.state_getStorage(key, hash)]) },
    ],
    author_submitExtrinsic: chain.submit,
  };

  /** What only the Python SDK asks. */
  Object.assign(methods, {
    chain_getHead: methods.chain_getBlockHash,
    state_getStorageAt: methods.state_getStorage,
    account_nextIndex: (who) => world().nonces[who] ?? 0,
    author_submitAndWatchExtrinsic: chain.submit,
    author_unwatchExtrinsic: () => true,
  });
  function reportInclusion(socket: WebSocket, subscription: string) {
    produce();
    const params = { subscription, result: { finalized: blocks.at(-1).hash } };
    socket.send(JSON.stringify({ jsonrpc: "2.0", method: "author_extrinsicUpdate", params }));
  }

  function answer(socket: WebSocket, { id, method, params }) {
    let outcome;
    try {
      if (!(method in methods)) throw new RpcFailure(-32_601, `Method not found: ${method}`);
      node.before?.(method);
      outcome = { result: methods[method](...params) };
    } catch (error) {
      if (!(error instanceof RpcFailure)) throw error;
      outcome = { error: { code: error.code, message: error.message, data: error.data } };
    }
    if (node.losesAnswer?.(method)) socket.terminate();
    else socket.send(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
    if (method === "author_submitAndWatchExtrinsic") reportInclusion(socket, outcome.result);
  }

  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) => {
    socket.on("error", () => {}).on("message", (data) => answer(socket, JSON.parse(`${data}`)));
  });
  await once(server, "listening");
  const timer = pace === "clock" ? setInterval(produce, blockMs) : undefined;

  /** Makes a change in a new block, and lets that become final. */
  function change(edit: (world: World) => void) {
    produce(edit);
    for (let more = 0; more < lag; more++) produce();
  }
  const node = {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls: chain.calls,
    methods,
    world,
    produce,
    change,
    forgetPool: chain.forgetPool,
    /** How many of the last blocks keep their state. */
    statesKept: Infinity,
    /** Called before a request is carried out. */
    before: undefined as ((method: string) => void) | undefined,
    /** If it says so, a request is carried out and the connection breaks instead of an answer. */
    losesAnswer: undefined as ((method: string) => boolean) | undefined,
    uidOf: (hotkey: string) => world().neurons.findIndex((each) => each.hotkey === hotkey),
    /** A validator's stored weights, by hotkey. */
    weightsOf: (hotkey: string, mecid = 0) =>
      Object.fromEntries(
        world().weights[mecid][node.uidOf(hotkey)].map(([uid, value]) => [
          world().neurons[uid].hotkey,
          value,
        ]),
      ),
    /** With `instead`, the newcomer gets that hotkey's uid. */
    register: (hotkey: string, instead?: string) =>
      change((next) => register(next, { hotkey, coldkey: hotkey }, instead && node.uidOf(instead))),
    swapHotkey: (from: string, to: string) =>
      change((next) => (next.neurons[node.uidOf(from)].hotkey = to)),
    dropConnections: () => server.clients.forEach((socket) => socket.terminate()),
    close() {
      clearInterval(timer);
      node.dropConnections();
      server.close();
    },
  };
  change(() => {});
  return node;
}
