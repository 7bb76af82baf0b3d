import { createDecipheriv, createHash } from "node:crypto";
import { bls12_381 as bls } from "@noble/curves/bls12-381.js";
import { hashPairing, roundPoint } from "../../src/weights/timelock.js";

const SECRET = 123_456_789n;

/** A drand beacon whose key is known, so that it can sign rounds of its own. */
export const beacon = {
  publicKey: bls.G2.Point.BASE.multiply(SECRET).toBytes(),
  genesisTime: 1_692_803_367,
  period: 3,
  pulse: (round: number) => roundPoint(round).multiply(SECRET).toBytes(),
};

/** Opens a ciphertext with its round's signature, and throws if that fails. */
export function timelockDecrypt(ciphertext: Uint8Array, signature: Uint8Array): Buffer {
  const fields = (bytes: Buffer): Buffer[] => {
    if (bytes.length === 0) return [];
    const end = 8 + Number(bytes.readBigUInt64LE());
    return [bytes.subarray(8, end), ...fields(bytes.subarray(end))];
  };
  const xor = (a: Uint8Array, b: Uint8Array) => a.map((byte, at) => byte ^ b[at]);
  const [v, w, body] = fields(Buffer.from(ciphertext.subarray(96)));
  const [sealed, nonce] = fields(body);
  const u = bls.G2.Point.fromBytes(ciphertext.subarray(0, 96));
  const sigma = xor(v, hashPairing(bls.pairing(bls.G1.Point.fromBytes(signature), u)));
  const key = xor(w, createHash("sha256").update(sigma).digest());
  const cipher = createDecipheriv("aes-256-gcm", key, nonce).setAuthTag(sealed.subarray(-16));
  return Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()]);
}
