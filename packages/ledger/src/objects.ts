import { InputError, sha256 } from "@tallyproof/core";

/** Fetches what is stored beside a ledger under this SHA-256, if anything is. */
export type ObjectReader = (hash: string) => Promise<Uint8Array | undefined>;

/** The ledger's name in its folder. */
export const LEDGER_FILE = "ledger.jsonl";

/** Where an object lies in a ledger's folder. */
export function objectPath(hash: string): string {
  return `objects/${hash}.json`;
}

/**
 * Reads an object and checks it against its name.
 *
 * @throws {@link InputError} `MISSING_OBJECT` or `CHANGED_OBJECT`.
 */
export async function loadObject(read: ObjectReader, hash: string): Promise<Uint8Array> {
  const bytes = await read(hash);
  if (!bytes) throw new InputError("MISSING_OBJECT", `${objectPath(hash)} is missing.`);
  if (sha256(bytes) === hash) return bytes;
  throw new InputError("CHANGED_OBJECT", `${objectPath(hash)} was changed: its hash is another.`);
}
