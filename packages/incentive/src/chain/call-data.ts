import { blake2b } from "@noble/hashes/blake2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { decodeAddress, InputError } from "@tallyproof/core";
import { checkNumber, checkShape } from "@tallyproof/core/internal";
import { checkCallTypes, WEIGHTS_CALL, type WeightsCall } from "./checks.js";
import { U16_RANGE } from "./u16.js";

// Indices in runtime 425.
const SUBTENSOR_PALLET = 7;
const SET_WEIGHTS = 0;
const SET_MECHANISM_WEIGHTS = 119;
// The chain stores each mechanism as if it were a subnet this many netuids further on.
const MECHANISM_STRIDE = 4096;
const LONGEST_LIST = 16_383;

/**
 * The SCALE-encoded call, in hex with no `0x`: `set_mechanism_weights` if the call has a
 * `mechanismId`, and `set_weights` otherwise.
 *
 * @throws {@link InputError} `OUT_OF_RANGE`
 */
export function encodeWeightsCall(given: WeightsCall): string {
  const call = checkShape("call", given, WEIGHTS_CALL);
  const { netuid, mechanismId, uids, values } = call;
  const versionKey = checkCallTypes(call);
  const head =
    mechanismId === undefined
      ? [SET_WEIGHTS, ...u16(netuid)]
      : [SET_MECHANISM_WEIGHTS, ...u16(netuid), mechanismId];
  const bytes = [SUBTENSOR_PALLET, ...head, ...list(uids), ...list(values), ...u64(versionKey)];
  return bytesToHex(Uint8Array.from(bytes));
}

/** Who commits, and the secret that hides the weights until they are revealed. */
export interface Commitment {
  /** The SS58 address of the validator. */
  readonly hotkey: string;
  /** Random u16 values. Keep them for the reveal. */
  readonly salt: readonly number[];
}

/**
 * The hash that `commit_weights` takes, in hex with no `0x`.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` or `INVALID_ADDRESS`.
 */
export function commitHash(given: WeightsCall, commitment: Commitment): string {
  const call = checkShape("call", given, WEIGHTS_CALL);
  const { hotkey, salt } = checkShape("commitment", commitment, { hotkey: "text", salt: "a list" });
  const { netuid, mechanismId = 0, uids, values } = call;
  const versionKey = checkCallTypes(call);
  for (const [index, value] of salt.entries()) checkNumber(`salt[${index}]`, value, U16_RANGE);
  const slot = netuid + MECHANISM_STRIDE * mechanismId;
  checkNumber(`netuid + ${MECHANISM_STRIDE} × mechanismId`, slot, U16_RANGE);
  const parts = [u16(slot), list(uids), list(values), list(salt), u64(versionKey)];
  const bytes = Uint8Array.from([...decodeAddress(hotkey), ...parts.flat()]);
  return bytesToHex(blake2b(bytes, { dkLen: 32 }));
}

function u16(value: number): number[] {
  return [value & 0xff, value >> 8];
}

function u64(value: bigint): number[] {
  return Array.from({ length: 8 }, (_, byte) => Number((value >> BigInt(8 * byte)) & 0xffn));
}

/** A compact length, whose two low bits say how many bytes it takes, and then the values. */
function list(values: readonly number[]): number[] {
  const { length } = values;
  if (length > LONGEST_LIST) {
    throw new InputError(
      "OUT_OF_RANGE",
      `A list has ${length} values. Pass up to ${LONGEST_LIST}.`,
    );
  }
  return [...(length < 64 ? [4 * length] : u16(4 * length + 1)), ...values.flatMap(u16)];
}
