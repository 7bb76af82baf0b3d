import { u8aToHex } from "@dedot/utils";
import { decodeAddress } from "@tallyproof/core";
import type { Runtime } from "../../src/node/runtime.js";
import { beacon } from "./beacon.js";
import { indexOf, type World } from "./rules.js";

type Entries = (world: World) => [keys: unknown[], value: unknown][];

const perSubnet =
  (value: (world: World) => unknown): Entries =>
  (world) => [[[world.netuid], value(world)]];

const ITEMS: Record<string, Entries> = {
  "Timestamp.Now": ({ time }) => [[[], BigInt(time)]],
  "System.Events": ({ events }) => [[[], events]],
  "System.Account": ({ nonces }) =>
    Object.entries(nonces).map(([who, nonce]) => {
      const data = { free: 0n, reserved: 0n, frozen: 0n, flags: 0n };
      return [[who], { nonce, consumers: 0, providers: 1, sufficients: 0, data }];
    }),
  "Drand.BeaconConfig": () => {
    const unused = { hash: "0x", groupHash: "0x", schemeId: "0x", metadata: { beaconId: "0x" } };
    return [[[], { ...beacon, publicKey: u8aToHex(beacon.publicKey), ...unused }]];
  },
  "Commitments.CommitmentOf": ({ netuid, commitments }) =>
    Object.entries(commitments).map(([who, it]) => [[netuid, who], { ...it, deposit: 0n }]),
  "SubtensorModule.NetworksAdded": perSubnet(() => true),
  "SubtensorModule.LastEpochBlock": perSubnet((it) => BigInt(it.lastEpochBlock)),
  "SubtensorModule.SubnetEpochIndex": perSubnet((it) => BigInt(it.epoch)),
  "SubtensorModule.BlocksSinceLastStep": perSubnet((it) => BigInt(it.number - it.lastEpochBlock)),
  "SubtensorModule.Uids": ({ netuid, neurons }) =>
    neurons.map(({ hotkey }, uid) => [[netuid, hotkey], uid]),
  "SubtensorModule.LastUpdate": (world) =>
    world.lastUpdate.map((blocks, mecid) => [[indexOf(world, mecid)], blocks.map(BigInt)]),
  "SubtensorModule.Weights": (world) =>
    world.weights.flatMap((rows, mecid) =>
      Object.entries(rows).map(([uid, row]) => [[indexOf(world, mecid), Number(uid)], row]),
    ),
  "SubtensorModule.TimelockedWeightCommits": (world) =>
    world.commits.map(({ mecid, epoch }) => [
      [indexOf(world, mecid), BigInt(epoch)],
      world.commits
        .filter((other) => other.mecid === mecid && other.epoch === epoch)
        .map(({ who, block, commit, round }) => [who, BigInt(block), commit, BigInt(round)]),
    ]),
};

/** Reads worlds as a node's raw storage: all entries of the item that a key or prefix lies in. */
export function storageReader(runtime: Runtime, settingNames: string[]) {
  const settings = settingNames.map((name) => [
    `SubtensorModule.${name}`,
    perSubnet((world) => world.settings[name]),
  ]) as [string, Entries][];
  const items = [...Object.entries(ITEMS), ...settings].flatMap(([name, entries]) => {
    const item = runtime.storage(name);
    return item ? [{ item, prefix: item.key([]), entries }] : [];
  });
  return (world: World, key: string): Map<string, string> => {
    const found = items.find(({ prefix }) => key.startsWith(prefix));
    const { item } = found ?? {};
    return new Map(found?.entries(world).map(([keys, it]) => [item.key(keys), item.encode(it)]));
  };
}

/** What `get_metagraph` answers. Fields that no rule here knows are zero. */
export function metagraphOf({ registry, api }: Runtime, world: World, netuid: number): string {
  const codec = registry.findCodec(api("SubnetInfoRuntimeApi_get_metagraph").output);
  if (netuid !== world.netuid) return "0x00";
  const blank = codec.tryDecode(Uint8Array.of(1, ...new Uint8Array(256))) as object;
  const each = (value) => world.neurons.map(value);
  const graph = {
    ...blank,
    netuid,
    block: BigInt(world.number),
    numUids: world.neurons.length,
    ownerHotkey: decodeAddress(world.owner.hotkey),
    ownerColdkey: decodeAddress(world.owner.coldkey),
    hotkeys: each(({ hotkey }) => hotkey),
    coldkeys: each(({ coldkey }) => coldkey),
    validatorPermit: each(({ permit }) => permit),
    blockAtRegistration: each(({ registeredAt }) => BigInt(registeredAt)),
    totalStake: each(({ permit }) => (permit ? 1_000_000_000_000n : 0n)),
  };
  return u8aToHex(codec.tryEncode(graph));
}
