import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { decodeText, InfrastructureError, InputError, messageOf } from "@tallyproof/core";
import { LEDGER_FILE, type ObjectReader } from "@tallyproof/ledger";
import { folderShelf, objectsOn } from "@tallyproof/validator";
import { isFolder } from "./list-folder.js";
import { collectBytes, readInput } from "./read-input.js";

const ATTEMPTS = 3;
const TIMEOUT_MS = 120_000;

/** A ledger's public folder, on disk or on a static host. */
export interface LedgerFolder {
  readLedger(): Promise<Uint8Array>;
  readonly readObject: ObjectReader;
}

/** Whether a location is on a web host. */
export function isUrl(location: string): boolean {
  return /^https?:\/\//i.test(location);
}

/** Opens a folder, its `ledger.jsonl`, or the URL of either. */
export async function openLedgerFolder(location: string): Promise<LedgerFolder> {
  if (isUrl(location)) return hostedFolder(location);
  const [folder, file] = (await isFolder(location))
    ? [location, LEDGER_FILE]
    : [dirname(location), basename(location)];
  return {
    readLedger: () => readInput(join(folder, file)),
    readObject: objectsOn(folderShelf(folder)),
  };
}

/** The bytes of a ledger, given its folder or URL, or else of whatever file is named. */
export async function readLedgerOrFile(location: string): Promise<Uint8Array> {
  return (await openLedgerFolder(location)).readLedger();
}

/** Whether a file is one of our ledgers, whole or not. */
export function isLedger(bytes: Uint8Array): boolean {
  return /^\s*\{"amendment":/.test(decodeText(bytes.subarray(0, 256), { lossy: true }));
}

function hostedFolder(location: string): LedgerFolder {
  if (!URL.canParse(location)) throw new InputError("BAD_URL", `${location} is not a URL.`);
  const url = new URL(location);
  if (!url.pathname.endsWith(".jsonl"))
    url.pathname = url.pathname.replace(/\/?$/, `/${LEDGER_FILE}`);
  return {
    async readLedger() {
      const bytes = await download(url);
      if (bytes) return bytes;
      throw new InputError(
        "BAD_URL",
        `There is no ${url.href}. Pass the URL of a ledger's folder.`,
      );
    },
    readObject: objectsOn({ read: (name) => download(new URL(name, url)) }),
  };
}

/** A host that is down says nothing about the ledger, so it is never taken for a missing file. */
async function download(url: URL, attempt = 1): Promise<Uint8Array | undefined> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.ok) return await bodyOf(response, url);
    await response.body?.cancel();
    if (response.status === 404) return undefined;
    throw new Error(`status ${response.status}`);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    if (attempt < ATTEMPTS) return sleep(250 * attempt).then(() => download(url, attempt + 1));
    const why = messageOf(cause instanceof Error ? (cause.cause ?? cause) : cause);
    throw new InfrastructureError("FETCH_FAILED", `Could not fetch ${url.href}: ${why}.`, {
      cause,
    });
  }
}

async function bodyOf(response: Response, url: URL): Promise<Uint8Array> {
  return collectBytes((response.body ?? []) as AsyncIterable<Uint8Array>, url.href);
}
