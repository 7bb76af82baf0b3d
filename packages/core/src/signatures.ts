import { blake2b } from "@noble/hashes/blake2.js";
import { concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { base58 } from "@scure/base";
import { verify } from "@scure/sr25519";
import { InputError } from "./errors.js";
import { encodeText } from "./text.js";

const BITTENSOR_PREFIX = 42;
const PUBLIC_KEY_BYTES = 32;
const ADDRESS_LENGTH = 48;

/**
 * The SS58 address of a public key, as Bittensor writes hotkeys and coldkeys.
 *
 * @throws {@link InputError} `INVALID_KEY` unless the key has 32 bytes.
 */
export function encodeAddress(publicKey: Uint8Array): string {
  if (publicKey.length !== PUBLIC_KEY_BYTES) {
    throw new InputError("INVALID_KEY", `The public key has ${publicKey.length} bytes. Pass 32.`);
  }
  const body = concatBytes(Uint8Array.of(BITTENSOR_PREFIX), publicKey);
  const checksum = blake2b(concatBytes(encodeText("SS58PRE"), body)).subarray(0, 2);
  return base58.encode(concatBytes(body, checksum));
}

function publicKeyOf(address: string): Uint8Array | undefined {
  if (address.length !== ADDRESS_LENGTH || !/^[1-9A-HJ-NP-Za-km-z]+$/.test(address)) {
    return undefined;
  }
  const publicKey = base58.decode(address).slice(1, 1 + PUBLIC_KEY_BYTES);
  return encodeAddress(publicKey) === address ? publicKey : undefined;
}

/** Whether `text` is an SS58 address with Bittensor's prefix and a right checksum. */
export function isAddress(text: string): boolean {
  return publicKeyOf(text) !== undefined;
}

/**
 * The public key in an SS58 address.
 *
 * @throws {@link InputError} `INVALID_ADDRESS`
 */
export function decodeAddress(address: string): Uint8Array {
  const publicKey = publicKeyOf(address);
  if (publicKey) return publicKey;
  throw new InputError(
    "INVALID_ADDRESS",
    `${JSON.stringify(address)} is not a Bittensor address. Pass all 48 characters, starting with 5.`,
  );
}

/** A claim that the holder of `address` signed `message`. */
export interface SignedMessage {
  readonly message: string | Uint8Array;
  /** 64 bytes in hex, with or without `0x`. */
  readonly signature: string;
  readonly address: string;
}

/** What was signed: the message itself, or `<Bytes>message</Bytes>` as browser wallets do. */
export type SignatureForm = "bare" | "wrapped";

/**
 * Checks an sr25519 signature. By default it accepts both forms, as the Bittensor wallet does.
 * A malformed signature or address is false, never an error.
 */
export function verifySignature(
  { message, signature, address }: SignedMessage,
  forms: readonly SignatureForm[] = ["bare", "wrapped"],
): boolean {
  const publicKey = publicKeyOf(address);
  // Anyone can sign for the all-zero key, which is the group's identity.
  if (!publicKey?.some((byte) => byte !== 0)) return false;
  const bare = typeof message === "string" ? encodeText(message) : message;
  return forms.some((form) => {
    const signed =
      form === "bare" ? bare : concatBytes(encodeText("<Bytes>"), bare, encodeText("</Bytes>"));
    try {
      return verify(signed, hexToBytes(signature.replace(/^0x/, "")), publicKey);
    } catch {
      // The library throws on bytes that are no point of the curve.
      return false;
    }
  });
}
