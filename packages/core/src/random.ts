import seedrandom from "seedrandom";
import { InputError } from "./errors.js";
import { checkNumber } from "./guards.js";
import { hashJson } from "./hash.js";
import { log } from "./maths.js";

/** One named stream of seeded random values. */
export interface Random {
  /** A number in [0, 1). */
  next(): number;
  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number;
  /** True with the given probability. */
  chance(probability: number): boolean;
  /** A draw from the standard normal distribution. */
  normal(): number;
  pick<Item>(items: readonly Item[]): Item;
  /** `count` of the items, none twice, in random order. */
  sample<Item>(items: readonly Item[], count: number): Item[];
  /** A shuffled copy. */
  shuffle<Item>(items: readonly Item[]): Item[];
  /** An independent stream below this one. It does not depend on what was drawn here. */
  fork(name: string): Random;
}

/**
 * Opens the stream that `seed` and `names` identify. Each stream is keyed by a hash of both, so
 * drawing from one, or adding one, never shifts another, and its values do not reveal the seed.
 *
 * @throws {@link InputError} `INVALID_SEED` unless `seed` is a non-empty string.
 * @example
 * randomStream("42", "family", "canary").int(1, 6); // the same number, always and everywhere
 */
export function randomStream(seed: string, ...names: readonly string[]): Random {
  checkSeed(seed);
  const generator = seedrandom(hashJson([seed, ...names]));
  const next = (): number => generator.double();
  const below = (bound: number): number => Math.floor(next() * bound);

  function sample<Item>(items: readonly Item[], count: number): Item[] {
    checkNumber("count", count, { min: 0, max: items.length, integer: true });
    const pool = [...items];
    for (let index = 0; index < count; index++) {
      const other = index + below(pool.length - index);
      const drawn = pool[other] as Item;
      pool[other] = pool[index] as Item;
      pool[index] = drawn;
    }
    return pool.slice(0, count);
  }

  return {
    next,
    int: (min, max) => min + below(checkNumber("max", max, { min, integer: true }) - min + 1),
    chance: (probability) => next() < probability,
    normal: () => polarNormal(next),
    pick<Item>(items: readonly Item[]): Item {
      if (items.length === 0) throw new InputError("OUT_OF_RANGE", "Cannot pick from no items.");
      return items[below(items.length)] as Item;
    },
    sample,
    shuffle: (items) => sample(items, items.length),
    fork: (name) => randomStream(seed, ...names, name),
  };
}

// A number would have lost digits before it got here, and seedrandom goes random on undefined.
function checkSeed(seed: unknown): void {
  if (typeof seed === "string" && seed !== "") return;
  const given = seed === "" ? "empty" : `of type ${typeof seed}`;
  throw new InputError("INVALID_SEED", `The seed is ${given}. Pass a string, such as "42".`);
}

/** Marsaglia's polar method, which needs no trigonometry. */
function polarNormal(next: () => number): number {
  for (;;) {
    const x = 2 * next() - 1;
    const y = 2 * next() - 1;
    const square = x * x + y * y;
    if (square > 0 && square < 1) return x * Math.sqrt((-2 * log(square)) / square);
  }
}
