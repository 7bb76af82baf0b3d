import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { checkKind } from "@tallyproof/core/internal";
import type { LedgerFolder } from "@tallyproof/ledger";
import { fileError } from "@tallyproof/sandbox/internal";
import { hostedFolder, isUrl } from "../store/hosted-folder.js";
import { localFolder } from "../store/local-folder.js";

/**
 * Opens a ledger's public folder for reading, given its path or URL, or that of its `ledger.jsonl`.
 *
 * @throws `InputError` if there is nothing at that path, or `BAD_URL`.
 */
export async function openLedgerFolder(location: string): Promise<LedgerFolder> {
  if (isUrl(checkKind("location", location, "text"))) return hostedFolder(location);
  const stats = await stat(location).catch((cause: unknown) => {
    throw fileError("read", location, cause);
  });
  return stats.isDirectory()
    ? localFolder(location)
    : localFolder(dirname(location), basename(location));
}
