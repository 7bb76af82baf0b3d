import { InputError } from "@tallyproof/core";
import type { ContentfulStatusCode } from "hono/utils/http-status";

/** A keeper's no to a request. */
export class KeeperRefusal extends InputError {
  override readonly name = "KeeperRefusal";
  /** The HTTP status. */
  readonly status: ContentfulStatusCode;
  /** After how many seconds the same request may succeed, if waiting helps. */
  readonly retryAfter: number | undefined;

  constructor(status: number, code: string, message: string, retryAfter?: number) {
    super(code, message);
    this.status = status as ContentfulStatusCode;
    this.retryAfter = retryAfter;
  }
}

export const notFound = (what: string): KeeperRefusal =>
  new KeeperRefusal(404, "NOT_FOUND", `The keeper has no such ${what}.`);
