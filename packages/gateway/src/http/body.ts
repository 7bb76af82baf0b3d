import type { IncomingMessage } from "node:http";
import { decodeText } from "@tallyproof/core";

export const KIB = 1024;
export const MIB = 1024 * KIB;

/**
 * Reads a body, or gives `undefined` as soon as it passes `maxBytes`. The rest is discarded as
 * it arrives, so that a server can still answer; a client should hang up.
 */
export function readBody(message: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    message.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) chunks.push(chunk);
      else resolve(undefined);
    });
    message.on("end", () => {
      resolve(Buffer.concat(chunks));
    });
    message.on("error", reject);
  });
}

/** The JSON value in `body`, or `undefined` if it holds none. */
export function tryParseJson(body: Buffer): unknown {
  try {
    return JSON.parse(decodeText(body, { lossy: true }));
  } catch {
    return undefined;
  }
}

/**
 * Whether parsed JSON holds more than `limit` values. Ask before validating a stranger's: a
 * megabyte of wrong values takes a schema seconds to complain about.
 */
export function hasMoreValues(json: unknown, limit: number): boolean {
  const values = [json];
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    for (const member of Object.values(value)) if (values.push(member) > limit) return true;
  }
  return false;
}

/** The start of someone else's text, on one line, for a message of ours. */
export function excerpt(text: string, length = 200): string {
  const line = text.slice(0, length).replace(/[\s\p{Cc}]+/gu, " ");
  return line.replace(/\p{Surrogate}/gu, "").trim() + (text.length > length ? "…" : "");
}
