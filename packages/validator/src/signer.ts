import { randomBytes } from "node:crypto";
import { getPublicKey, secretFromSeed, sign } from "@scure/sr25519";
import { decodeText, encodeAddress, encodeText, InputError, isRecord } from "@tallyproof/core";

/** Signs with one sr25519 key. Inject your own to keep the key in another process or a device. */
export interface Signer {
  /** SS58. */
  readonly address: string;
  /** Signs the message's UTF-8 bytes, and gives 128 lower-case hex digits. */
  sign(message: string): Promise<string>;
}

const SEED_BYTES = 32;
const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString("hex");

/** A signer for a 32-byte seed. The secret lives in a closure, so printing the signer shows none. */
export function signerFromSeed(seed: Uint8Array): Signer {
  if (seed.length !== SEED_BYTES) {
    throw new InputError("INVALID_KEY", `The seed has ${seed.length} bytes. Pass 32.`);
  }
  const secret = secretFromSeed(seed);
  return {
    address: encodeAddress(getPublicKey(secret)),
    sign: (message) => Promise.resolve(hex(sign(secret, encodeText(message)))),
  };
}

const ENCRYPTED = /^(\$NACL|\$ANSIBLE_VAULT|gAAAAA)/;

/**
 * Reads a Bittensor wallet's key file, such as `~/.bittensor/wallets/NAME/hotkeys/NAME`. No error
 * quotes the file.
 *
 * @throws {@link InputError} `INVALID_KEY`
 */
export function signerFromKeyFile(content: string | Uint8Array, source = "The key file"): Signer {
  const refusal = (problem: string): InputError =>
    new InputError("INVALID_KEY", `${source} ${problem}.`);
  const text = decodeText(content, { lossy: true }).trim();
  if (ENCRYPTED.test(text)) throw refusal("is encrypted. Pass an unencrypted hotkey file");
  const { secretSeed, ss58Address } = fieldsOf(text);
  const digits = typeof secretSeed === "string" && /^(?:0x)?([0-9a-f]{64})$/i.exec(secretSeed)?.[1];
  if (!digits)
    throw refusal('is not JSON with a "secretSeed" of 64 hex digits. Pass a hotkey file');

  const signer = signerFromSeed(Buffer.from(digits, "hex"));
  if (typeof ss58Address === "string" && ss58Address !== signer.address) {
    throw refusal("has an ss58Address that its seed does not give. Only sr25519 keys can sign");
  }
  return signer;
}

function fieldsOf(text: string): Readonly<Record<string, unknown>> {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : {};
  } catch {
    // The parser's own message would quote the secret.
    return {};
  }
}

/** The text of a key file in the wallet's layout, for a fresh random key unless given a seed. */
export function newKeyFile(seed: Uint8Array = randomBytes(SEED_BYTES)): string {
  const publicKey = getPublicKey(secretFromSeed(seed));
  const file = {
    accountId: `0x${hex(publicKey)}`,
    publicKey: `0x${hex(publicKey)}`,
    secretSeed: `0x${hex(seed)}`,
    ss58Address: encodeAddress(publicKey),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
