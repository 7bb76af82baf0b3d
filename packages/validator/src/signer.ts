import { ed25519 } from "@noble/curves/ed25519.js";
import { getPublicKey, secretFromSeed, sign } from "@scure/sr25519";
import { encodeAddress, encodeText, InputError } from "@tallyproof/core";

/** Signs with one key. Inject your own to keep the key in another process or a device. */
export interface Signer {
  /** SS58. */
  readonly address: string;
  /** Signs the message's UTF-8 bytes with sr25519, and gives 128 lower-case hex digits. */
  sign(message: string): Promise<string>;
}

/** A {@link Signer} that can sign calls for the chain too, which are not text. */
export interface KeySigner extends Signer {
  /** Default `sr25519`. An `ed25519` key can sign calls, but nothing on a ledger. */
  readonly scheme?: "sr25519" | "ed25519";
  /** Signs exactly these bytes, and gives the 64 of the signature. */
  signBytes(message: Uint8Array): Promise<Uint8Array>;
}

export const SEED_BYTES = 32;

/** The secret lives in a closure, so printing the signer shows none. */
export function sr25519Signer(secret: Uint8Array): KeySigner {
  return {
    address: encodeAddress(getPublicKey(secret)),
    scheme: "sr25519",
    sign: (text) => Promise.resolve(Buffer.from(sign(secret, encodeText(text))).toString("hex")),
    signBytes: (message) => Promise.resolve(sign(secret, message)),
  };
}

export function ed25519Signer(seed: Uint8Array): KeySigner {
  const address = encodeAddress(ed25519.getPublicKey(seed));
  const problem = `${address} is an ed25519 key, and a ledger takes only sr25519 signatures`;
  return {
    address,
    scheme: "ed25519",
    sign: () => Promise.reject(new InputError("INVALID_KEY", `${problem}. Use another hotkey.`)),
    signBytes: (message) => Promise.resolve(ed25519.sign(message, seed)),
  };
}

/** An sr25519 signer for a 32-byte seed. */
export function signerFromSeed(seed: Uint8Array): KeySigner {
  if (!(seed instanceof Uint8Array)) {
    throw new InputError("INVALID_KEY", "The seed is not bytes. Pass a Uint8Array of 32.");
  }
  if (seed.length !== SEED_BYTES) {
    throw new InputError("INVALID_KEY", `The seed has ${seed.length} bytes. Pass 32.`);
  }
  return sr25519Signer(secretFromSeed(seed));
}
