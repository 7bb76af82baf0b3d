import { createHash } from "node:crypto";
import { KeeperRefusal } from "../protocol/refusal.js";
import type { Caller } from "../protocol/signed-requests.js";

/** A signed request's body. It throws if that passes the limit, or is not the one that was signed. */
export async function* signedBody(
  request: Request,
  { bodyHash }: Caller,
  maxBytes: number,
): AsyncGenerator<Uint8Array> {
  const tooLarge = new KeeperRefusal(
    413,
    "TOO_LARGE",
    `It is over the limit of ${maxBytes} bytes.`,
  );
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge;
  const hash = createHash("sha256");
  let size = 0;
  try {
    for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((size += chunk.length) > maxBytes) break;
      hash.update(chunk);
      yield chunk;
    }
  } catch {
    throw new KeeperRefusal(400, "CUT_OFF", "The connection broke during the upload.", 1);
  }
  if (size > maxBytes) throw tooLarge;
  if (hash.digest("hex") !== bodyHash) {
    throw new KeeperRefusal(400, "CHANGED_BODY", "The body is not the one that was signed.");
  }
}
