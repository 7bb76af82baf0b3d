import { sha256 as sha256Bytes } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { canonicalBytes } from "./json-bytes.js";
import { encodeText } from "./text.js";

/** The SHA-256 of bytes, or of a text's UTF-8 bytes, in lower-case hex. */
export function sha256(input: string | Uint8Array): string {
  return bytesToHex(sha256Bytes(typeof input === "string" ? encodeText(input) : input));
}

/** The SHA-256 of a value's `canonicalJson`: the same however its file was laid out. */
export function hashJson(value: unknown): string {
  return sha256(canonicalBytes(value));
}
