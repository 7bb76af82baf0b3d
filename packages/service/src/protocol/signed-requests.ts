// Requests are signed by btauth/1, so that the Python SDK's `bittensor.http_auth` can make them.
import { sha256, verifySignature } from "@tallyproof/core";
import type { Clock, Signer } from "@tallyproof/validator";
import { KeeperRefusal } from "./refusal.js";

const MAX_AGE_MS = 30_000;
const MAX_AHEAD_MS = 2000;
const NS_PER_MS = 1_000_000n;
/** btauth/1 signs the body's hash. Sent ahead, it lets a stranger be refused before the body. */
const BODY_HASH = "x-tallyproof-sha256";

/** What a signature covers. */
export interface RequestParts {
  readonly method: string;
  /** From `/v1`, with the query. */
  readonly path: string;
  readonly bodyHash: string;
  /** Nanoseconds since 1970. */
  readonly nonce: string;
  /** The keeper's hotkey. */
  readonly receiver: string;
}

function messageOf(parts: RequestParts, sender: string): string {
  const { method, path, bodyHash, nonce, receiver } = parts;
  return ["btauth/1", "sr25519", method, path, bodyHash, nonce, sender, receiver].join("\n");
}

/** Gives nonces that rise, however close together they are asked for. */
export function nonceSource(): (nowMs: number) => string {
  let count = 0n;
  return (nowMs) => String(BigInt(Math.floor(nowMs)) * NS_PER_MS + (count++ % NS_PER_MS));
}

export async function signedHeaders(
  signer: Signer,
  parts: RequestParts,
): Promise<Record<string, string>> {
  return {
    "x-bittensor-version": "1",
    "x-bittensor-hotkey": signer.address,
    "x-bittensor-receiver": parts.receiver,
    "x-bittensor-nonce": parts.nonce,
    "x-bittensor-signature": `0x${await signer.sign(messageOf(parts, signer.address))}`,
    [BODY_HASH]: parts.bodyHash,
  };
}

/** Who signed a request, and for which body. */
export interface Caller {
  readonly hotkey: string;
  readonly bodyHash: string;
}

/** @param authorise Throws for a hotkey that may not ask this, before its signature costs anything. */
export type Authenticate = (
  request: Request,
  authorise: (hotkey: string) => unknown,
) => Promise<Caller>;

/** Checks requests to one keeper, and accepts each only once. */
export function authenticator(receiver: string, clock: Clock): Authenticate {
  // What an earlier process accepted is forgotten, so nothing that it could have accepted is taken.
  const notBefore = clock() + MAX_AHEAD_MS;
  /** When each accepted nonce can be forgotten, in that order. */
  const seen = new Map<string, number>();

  function checkFresh(time: number, key: string): void {
    const now = clock();
    if (time < now - MAX_AGE_MS || time > now + MAX_AHEAD_MS) {
      const problem = `The request is not dated near the keeper's ${new Date(now).toISOString()}`;
      throw new KeeperRefusal(401, "STALE_REQUEST", `${problem}. Sign it again.`, 1);
    }
    if (time <= notBefore) {
      throw new KeeperRefusal(
        503,
        "JUST_STARTED",
        "The keeper has just started. Sign it again.",
        1,
      );
    }
    if (seen.has(key)) {
      throw new KeeperRefusal(
        401,
        "REPLAYED_REQUEST",
        "The request was used before. Sign it again.",
      );
    }
    for (const [old, expiry] of seen) {
      if (expiry >= now) break;
      seen.delete(old);
    }
    seen.set(key, now + MAX_AGE_MS + MAX_AHEAD_MS + 1);
  }

  return async ({ headers, method, url }, authorise) => {
    const header = (name: string): string => headers.get(`x-bittensor-${name}`) ?? "";
    const [hotkey, nonce] = [header("hotkey"), header("nonce")];
    if (header("version") !== "1" || !/^[1-9]\d{0,19}$/.test(nonce)) {
      const message = "This route needs a request signed by btauth/1.";
      throw new KeeperRefusal(401, "UNSIGNED_REQUEST", message);
    }
    await authorise(hotkey);
    const { pathname, search } = new URL(url);
    const bodyHash = headers.get(BODY_HASH) ?? sha256("");
    const message = messageOf(
      { method, path: pathname + search, bodyHash, nonce, receiver },
      hotkey,
    );
    if (!verifySignature({ message, signature: header("signature"), address: hotkey })) {
      const problem = `The signature is not that of this request to ${receiver}`;
      throw new KeeperRefusal(401, "BAD_SIGNATURE", `${problem}. A body needs ${BODY_HASH}.`);
    }
    checkFresh(Number(BigInt(nonce) / NS_PER_MS), `${hotkey} ${nonce}`);
    return { hotkey, bodyHash };
  };
}
