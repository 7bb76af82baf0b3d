import { createCipheriv, createHash, randomBytes } from "node:crypto";
import * as $ from "@dedot/shape";
import { bls12_381 as bls } from "@noble/curves/bls12-381.js";
import {
  bytesToNumberBE,
  concatBytes,
  numberToBytesBE,
  numberToBytesLE,
} from "@noble/curves/utils.js";
import { decodeAddress, encodeText } from "@tallyproof/core";
import type { U16Weights } from "@tallyproof/incentive";

const HASH_TO_G1_TAG = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";

/** The three random values of one encryption: 32, 32 and 12 bytes. */
export interface TimelockSecrets {
  readonly key: Uint8Array;
  readonly sigma: Uint8Array;
  readonly nonce: Uint8Array;
}

type Pairing = ReturnType<typeof bls.pairing>;

const sha256 = (...parts: Uint8Array[]): Uint8Array =>
  createHash("sha256")
    .update(concatBytes(...parts))
    .digest();
const xor = (a: Uint8Array, b: Uint8Array): Uint8Array => a.map((byte, at) => byte ^ (b[at] ?? 0));
const withLength = (...parts: Uint8Array[]): Uint8Array => {
  const bytes = concatBytes(...parts);
  return concatBytes(numberToBytesLE(bytes.length, 8), bytes);
};

/** The point that the beacon signs in a round. */
export function roundPoint(round: number): ReturnType<typeof bls.G1.hashToCurve> {
  return bls.G1.hashToCurve(sha256(numberToBytesBE(round, 8)), { DST: HASH_TO_G1_TAG });
}

/** Hashes a pairing in arkworks' layout: twelve little-endian coefficients, the lowest first. */
export function hashPairing(pairing: Pairing): Uint8Array {
  const coefficients = [pairing.c0, pairing.c1]
    .flatMap(({ c0, c1, c2 }) => [c0, c1, c2])
    .flatMap(({ c0, c1 }) => [c0, c1]);
  return sha256(...coefficients.map((coefficient) => numberToBytesLE(coefficient, 48)));
}

/**
 * Encrypts so that a drand beacon's signature of `round` decrypts, in the layout that the chain
 * reads: Boneh-Franklin on BLS12-381 hides a key, and AES-256-GCM under that hides the text.
 */
export function timelockEncrypt(
  plaintext: Uint8Array,
  lock: { readonly publicKey: Uint8Array; readonly round: number },
  secrets?: TimelockSecrets,
): Uint8Array {
  const { key, sigma, nonce } = secrets ?? {
    key: randomBytes(32),
    sigma: randomBytes(32),
    nonce: randomBytes(12),
  };
  const r = bytesToNumberBE(sha256(sigma, key)) % bls.fields.Fr.ORDER;
  const shared = bls.pairing(
    roundPoint(lock.round).multiply(r),
    bls.G2.Point.fromBytes(lock.publicKey),
  );
  const cipher = createCipheriv("aes-256-gcm", key, nonce);
  const sealed = withLength(cipher.update(plaintext), cipher.final(), cipher.getAuthTag());
  return concatBytes(
    bls.G2.Point.BASE.multiply(r).toBytes(),
    withLength(xor(sigma, hashPairing(shared))),
    withLength(xor(key, sha256(sigma))),
    withLength(sealed, withLength(nonce)),
    withLength(encodeText("AES_GCM_")),
  );
}

/** What a commit hides. The hotkey is in it so that nobody can send another's commit as its own. */
export function commitPlaintext(hotkey: string, row: U16Weights, versionKey: bigint): Uint8Array {
  const layout = $.Tuple($.U8a, $.Vec($.u16), $.Vec($.u16), $.u64);
  return layout.tryEncode([decodeAddress(hotkey), [...row.uids], [...row.values], versionKey]);
}
