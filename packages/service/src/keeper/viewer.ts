import type { Clock } from "@tallyproof/validator";
import type { Desk } from "./desk.js";

const MIN_AGE_MS = 60_000;

/**
 * Anyone may ask for the page, so it is made at most once a minute, and only for a changed ledger
 * or after a failure.
 */
export function cachedPage(
  desk: Desk,
  make: () => Promise<string>,
  clock: Clock,
): () => Promise<string> {
  let made: { page: Promise<string>; length: number; at: number } | undefined;
  return () => {
    const { length } = desk.stored();
    if (!made || (made.length !== length && clock() - made.at >= MIN_AGE_MS)) {
      const making = (made = { page: make(), length, at: clock() });
      making.page.catch(() => (making.length = -1));
    }
    return made.page;
  };
}
