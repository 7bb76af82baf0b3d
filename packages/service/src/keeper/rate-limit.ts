import type { Clock } from "@tallyproof/validator";
import { KeeperRefusal } from "../protocol/refusal.js";

const SPANS_MS = { "a minute": 60_000, "an hour": 3_600_000 } as const;

/** Lets each hotkey do one thing so many times in any span. */
export interface RateLimit {
  /** @throws {@link KeeperRefusal} `RATE_LIMITED` */
  check(hotkey: string): void;
  /** The same, and counts it. */
  use(hotkey: string): void;
}

export function rateLimit(
  most: number,
  what: string,
  span: keyof typeof SPANS_MS,
  clock: Clock,
): RateLimit {
  /** When each of a hotkey's uses stops counting. */
  const lapses = new Map<string, number[]>();
  const counting = (hotkey: string): number[] =>
    (lapses.get(hotkey) ?? []).filter((time) => time > clock());

  function check(hotkey: string): void {
    const lapse = counting(hotkey).at(-most);
    if (lapse === undefined) return;
    const seconds = Math.ceil((lapse - clock()) / 1000);
    const problem = `The limit of ${what} for one hotkey is ${most} ${span}`;
    throw new KeeperRefusal(429, "RATE_LIMITED", `${problem}. Try again in ${seconds} s.`, seconds);
  }

  return {
    check,
    use(hotkey) {
      check(hotkey);
      lapses.set(hotkey, [...counting(hotkey), clock() + SPANS_MS[span]]);
    },
  };
}
