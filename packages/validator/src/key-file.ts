import { pbkdf2Sync, randomBytes } from "node:crypto";
import { xsalsa20poly1305 } from "@noble/ciphers/salsa.js";
import { bytesToNumberLE, concatBytes, numberToBytesLE } from "@noble/curves/utils.js";
import { mnemonicToEntropy } from "@scure/bip39";
import { wordlist } from "@scure/bip39/wordlists/english.js";
import { decodeAddress, decodeText, InputError } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import {
  ed25519Signer,
  type KeySigner,
  SEED_BYTES,
  signerFromSeed,
  sr25519Signer,
} from "./signer.js";

const NACL = "$NACL";
const OLDER_ENCRYPTION = /^(\$ANSIBLE_VAULT|gAAAAA)/;
const NONCE_BYTES = 24;
// libsodium's "sensitive" limits, under the one salt that every wallet uses.
const ARGON2I = { iterations: 8, memorySize: 524_288, parallelism: 1, hashLength: 32 } as const;
const SALT = "137183dff15a09bc9c90b5518739e9b1";
const [ED25519, SR25519] = [0, 1];

function bytesOf(hex: unknown): Uint8Array | undefined {
  const digits = typeof hex === "string" && /^(?:0x)?((?:[0-9a-f]{64}){1,2})$/i.exec(hex)?.[1];
  return digits ? Buffer.from(digits, "hex") : undefined;
}

/** Substrate stretches a phrase's entropy, where BIP-39 stretches its words. */
function seedOfPhrase(phrase: unknown): Uint8Array | undefined {
  if (typeof phrase !== "string") return undefined;
  try {
    const entropy = mnemonicToEntropy(phrase.trim().split(/\s+/).join(" "), wordlist);
    return pbkdf2Sync(entropy, "mnemonic", 2048, SEED_BYTES, "sha512");
  } catch {
    // The library's message would quote a word.
    return undefined;
  }
}

function signerOf(secret: Uint8Array, cryptoType: unknown): KeySigner | undefined {
  const first = secret.subarray(0, SEED_BYTES);
  if (cryptoType === ED25519) return ed25519Signer(first);
  if (secret.length === SEED_BYTES) return signerFromSeed(secret);
  // A scalar and a nonce. The library wants the scalar times the curve's cofactor.
  const scalar = bytesToNumberLE(first) * 8n;
  if (scalar === 0n || scalar >> 256n) return undefined;
  return sr25519Signer(concatBytes(numberToBytesLE(scalar, 32), secret.subarray(SEED_BYTES)));
}

/** The oldest files hold only a phrase or a key. */
function fieldsOf(text: string): Readonly<Record<string, unknown>> {
  if (!text.startsWith("{")) return { secretPhrase: text, secretSeed: text };
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : {};
  } catch {
    // The parser's own message would quote the secret.
    return {};
  }
}

/**
 * Reads a Bittensor wallet's key file, such as `~/.bittensor/wallets/NAME/hotkeys/NAME`. It may
 * hold a phrase, a seed or a private key. No error quotes the file.
 *
 * @throws {@link InputError} `INVALID_KEY`, also if it needs {@link unlockKeyFile}.
 */
export function signerFromKeyFile(
  content: string | Uint8Array,
  source = "The key file",
): KeySigner {
  const refusal = (problem: string): InputError =>
    new InputError("INVALID_KEY", `${source} ${problem}.`);
  const text = decodeText(content, { lossy: true }).trim();
  if (text.startsWith(NACL)) throw refusal("is encrypted, and no password was given");
  if (OLDER_ENCRYPTION.test(text)) {
    throw refusal("is encrypted in an older way. Write it again with btcli, from its phrase");
  }
  const { secretPhrase, secretSeed, privateKey, ss58Address, ...rest } = fieldsOf(text);
  const cryptoType = rest.cryptoType ?? SR25519;
  if (cryptoType !== SR25519 && cryptoType !== ED25519) {
    throw refusal("has a cryptoType other than sr25519 and ed25519. Pass another hotkey");
  }
  const signers = [seedOfPhrase(secretPhrase), bytesOf(secretSeed), bytesOf(privateKey)].flatMap(
    (secret) => (secret && signerOf(secret, cryptoType)) ?? [],
  );
  if (signers.length === 0) {
    throw refusal("holds no valid secretPhrase, secretSeed or privateKey. Pass a hotkey file");
  }
  const signer = signers.find(
    ({ address }) => typeof ss58Address !== "string" || address === ss58Address,
  );
  if (!signer) throw refusal("has an ss58Address that its secret does not give");
  return signer;
}

/**
 * As {@link signerFromKeyFile}, for a file that may have a password. Unlocking takes 512 MiB and
 * several seconds, by the wallet's design.
 *
 * @throws {@link InputError} `INVALID_KEY`
 */
export async function unlockKeyFile(
  content: string | Uint8Array,
  password: string | undefined,
  source = "The key file",
): Promise<KeySigner> {
  if (!(content instanceof Uint8Array) || !password || !isLocked(content)) {
    return signerFromKeyFile(content, source);
  }
  // Loaded late, since few keys need it.
  const { argon2i } = await import("hash-wasm");
  const salt = Buffer.from(SALT, "hex");
  const key = await argon2i({ ...ARGON2I, password, salt, outputType: "binary" });
  const sealed = content.subarray(NACL.length);
  let plain: Uint8Array;
  try {
    const box = xsalsa20poly1305(key, sealed.subarray(0, NONCE_BYTES));
    plain = box.decrypt(sealed.subarray(NONCE_BYTES));
  } catch {
    const problem = "does not open with this password, or is damaged";
    throw new InputError("INVALID_KEY", `${source} ${problem}.`);
  }
  return signerFromKeyFile(plain, source);
}

function isLocked(content: Uint8Array): boolean {
  return Buffer.from(NACL).equals(content.subarray(0, NACL.length));
}

/** The text of a key file in the wallet's layout, for a fresh random key unless given a seed. */
export function newKeyFile(seed: Uint8Array = randomBytes(SEED_BYTES)): string {
  const hex = (bytes: Uint8Array): string => `0x${Buffer.from(bytes).toString("hex")}`;
  const ss58Address = signerFromSeed(seed).address;
  const publicKey = hex(decodeAddress(ss58Address));
  const file = { accountId: publicKey, publicKey, secretSeed: hex(seed), ss58Address };
  return `${JSON.stringify(file, null, 2)}\n`;
}
