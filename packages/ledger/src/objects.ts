import { InputError, sha256 } from "@tallyproof/core";
import { unzipped } from "./folder/bytes.js";

/** Fetches what is stored beside a ledger under this SHA-256, if anything is. It may be gzipped. */
export type ObjectReader = (hash: string) => Promise<Uint8Array | undefined>;

/** Where an object lies in a ledger's folder. */
export function objectPath(hash: string): string {
  return `objects/${hash}.json`;
}

/**
 * Reads an object, unzips it if need be, and checks it against its name.
 *
 * @throws {@link InputError} `MISSING_OBJECT`, `CHANGED_OBJECT`, `CUT_OFF` or `TOO_LARGE`.
 */
export async function loadObject(read: ObjectReader, hash: string): Promise<Uint8Array> {
  const stored = await read(hash);
  if (!stored) throw new InputError("MISSING_OBJECT", `${objectPath(hash)} is missing.`);
  const bytes = await unzipped(stored, objectPath(hash));
  if (sha256(bytes) === hash) return bytes;
  throw new InputError("CHANGED_OBJECT", `${objectPath(hash)} was changed: its hash is another.`);
}
