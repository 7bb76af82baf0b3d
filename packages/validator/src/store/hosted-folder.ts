import { setTimeout as sleep } from "node:timers/promises";
import { InfrastructureError, InputError, MAX_INPUT_BYTES } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { LEDGER_FILE, type LedgerFolder, objectPath } from "@tallyproof/ledger";
import { CHECKPOINT_FILE, collectBytes } from "@tallyproof/ledger/internal";
import { unzipIfZipped } from "./zipped-objects.js";

const ATTEMPTS = 3;
const TIMEOUT_MS = 120_000;
// A ledger of the first release is one segment, which its keeper could grow to about this size.
const MAX_FIRST_SEGMENT_BYTES = 2 * MAX_INPUT_BYTES;

/** Whether a location is on a web host. */
export function isUrl(location: string): boolean {
  return /^https?:\/\//i.test(location);
}

/** A ledger's folder on a static host, given its URL or that of its first segment. */
export function hostedFolder(location: string): LedgerFolder {
  if (!URL.canParse(location)) throw new InputError("BAD_URL", `${location} is not a URL.`);
  const url = new URL(location);
  if (!url.pathname.endsWith(".jsonl")) {
    url.pathname = url.pathname.replace(/\/?$/, `/${LEDGER_FILE}`);
  }
  return {
    location: url.href.replace(/\/ledger\.jsonl$/, ""),
    async open(name, from = 0) {
      const isFirst = name === LEDGER_FILE;
      const bytes = isFirst
        ? await download(url, from, MAX_FIRST_SEGMENT_BYTES)
        : await download(new URL(name, url), from);
      if (bytes || !isFirst) return bytes && [bytes];
      throw new InputError(
        "BAD_URL",
        `There is no ${url.href}. Pass the URL of a ledger's folder.`,
      );
    },
    async readObject(hash) {
      const bytes = await download(new URL(objectPath(hash), url));
      return bytes && unzipIfZipped(bytes, objectPath(hash));
    },
  };
}

/** A host that is down says nothing about the ledger, so it is never taken for a missing file. */
async function download(url: URL, from = 0, limit?: number): Promise<Uint8Array | undefined> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await downloadOnce(url, from, limit);
    } catch (cause) {
      if (cause instanceof InputError) throw cause;
      if (attempt === ATTEMPTS) {
        const why = messageOf(cause instanceof Error ? (cause.cause ?? cause) : cause);
        const message = `Could not fetch ${url.href}: ${why}.`;
        throw new InfrastructureError("FETCH_FAILED", message, { cause });
      }
    }
    await sleep(250 * attempt);
  }
}

async function downloadOnce(
  url: URL,
  from: number,
  limit?: number,
): Promise<Uint8Array | undefined> {
  const headers = from > 0 ? { range: `bytes=${from}-` } : undefined;
  const { ok, status, body } = await fetch(url, {
    headers,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (ok) {
    const bytes = await collectBytes((body ?? []) as AsyncIterable<Uint8Array>, url.href, limit);
    // A host may ignore the range, and send the whole file.
    return status === 206 ? bytes : bytes.subarray(from);
  }
  await body?.cancel();
  if (status === 416) return new Uint8Array();
  // A bucket that hides its list of files says 403 of a missing one, and this one is optional.
  if (status === 404 || (status === 403 && url.pathname.endsWith(CHECKPOINT_FILE)))
    return undefined;
  throw new Error(`status ${status}`);
}
