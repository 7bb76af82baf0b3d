import { blake2b } from "@noble/hashes/blake2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { encodeAddress } from "@tallyproof/core";
import { expect, test } from "vitest";
import { commitHash, encodeWeightsCall } from "./call-data.js";

const call = { netuid: 258, uids: [5], values: [65535], versionKey: 3 };
const [UIDS, VALUES, KEY] = ["040500", "04ffff", "0300000000000000"];

test("encodes both calls in SCALE", () => {
  expect(encodeWeightsCall(call)).toBe(`07000201${UIDS}${VALUES}${KEY}`);
  expect(encodeWeightsCall({ ...call, mechanismId: 2 })).toBe(`0777020102${UIDS}${VALUES}${KEY}`);
});

test("a list of 64 has a length of two bytes", () => {
  const uids = Array.from({ length: 64 }, () => 0);
  expect(encodeWeightsCall({ ...call, uids }).slice(8, 14)).toBe("010100");
});

test("the commit hash covers the key, the mechanism's netuid, the weights and the salt", () => {
  const hotkey = encodeAddress(new Uint8Array(32).fill(1));
  const hashed = hexToBytes(`${"01".repeat(32)}0211${UIDS}${VALUES}040900${KEY}`);
  expect(commitHash({ ...call, mechanismId: 1 }, { hotkey, salt: [9] })).toBe(
    bytesToHex(blake2b(hashed, { dkLen: 32 })),
  );
});

test("refuses what would wrap around", () => {
  expect(() => encodeWeightsCall({ ...call, values: [65536] })).toThrow("values[0] is 65536");
  expect(() => encodeWeightsCall({ ...call, versionKey: 1n << 64n })).toThrow("Pass a u64");
});
