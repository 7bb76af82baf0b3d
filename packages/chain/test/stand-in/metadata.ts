import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { $Metadata, MAGIC_NUMBER, Metadata } from "@dedot/codecs";
import * as $ from "@dedot/shape";
import { u8aToHex } from "@dedot/utils";

export const mainnetMetadata = () =>
  gunzipSync(readFileSync(new URL("../fixtures/finney-424.v16.scale.gz", import.meta.url)));

/** Mainnet's metadata with another block time, and the choice of consensus that runtime 475 added. */
export function standInMetadata({ blockMs = 12_000, without = [] as string[] }) {
  const metadata = $Metadata.tryDecode(mainnetMetadata());
  const { pallets, types } = metadata.latest;
  const pallet = (name) => pallets.find((each) => each.name === name);
  const setConstant = (name, value) => {
    pallet(name).constants[0].value = u8aToHex($.u64.tryEncode(BigInt(value)));
  };
  setConstant("Timestamp", blockMs / 2);
  setConstant("Aura", blockMs);

  const { storage, calls } = pallet("SubtensorModule");
  const members = ["Yuma", "Null"].map((name, index) => ({ name, index, fields: [], docs: [] }));
  const id = types.length;
  const typeDef = { type: "Enum", value: { members } } as const;
  types.push({ id, path: ["EpochConsensus"], params: [], typeDef, docs: [] });
  const consensus = structuredClone(storage.entries.find(({ name }) => name === "Tempo"));
  consensus.storageType.value.valueTypeId = id;
  storage.entries.push({ ...consensus, name: "SubnetEpochConsensus", default: "0x00" });

  const isKept = ({ name }) => !without.includes(name);
  const callEnum = types[calls.typeId].typeDef.value as { members: { name: string }[] };
  callEnum.members = callEnum.members.filter(isKept);
  storage.entries = storage.entries.filter(isKept);
  return { 16: () => $Metadata.tryEncode(metadata), 15: () => asVersion15(metadata.latest) };
}

/** The Python SDK reads no other. */
function asVersion15({ pallets, extrinsic, ...rest }) {
  const value = {
    ...rest,
    runtimeType: 0,
    extrinsic: { ...extrinsic, version: 4, extraTypeId: 0 },
    pallets: pallets.map(({ calls, event, error, ...pallet }) => {
      return { ...pallet, calls: calls?.typeId, event: event?.typeId, error: error?.typeId };
    }),
  };
  return $Metadata.tryEncode(new Metadata(MAGIC_NUMBER, { type: "V15", value }));
}
