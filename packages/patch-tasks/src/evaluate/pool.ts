import { checkNumber } from "@tallyproof/core";

const DEFAULT_CONCURRENCY = 2;

/** How a pool of work is bounded. */
export interface PoolOptions {
  /** How many problems run at once. Default 2. */
  readonly concurrency?: number;
}

/**
 * Works through items in order, a few at a time, until `isDone`. After an error it starts no more,
 * and throws only once the others have ended, so that nothing is left running.
 */
export async function workThrough<Item>(
  items: readonly Item[],
  { concurrency = DEFAULT_CONCURRENCY }: PoolOptions,
  work: (item: Item) => Promise<void>,
  isDone: () => boolean = () => false,
): Promise<void> {
  checkNumber("concurrency", concurrency, { min: 1, max: 1024, integer: true });
  const queue = items.values();
  const errors: unknown[] = [];
  async function worker(): Promise<void> {
    try {
      for (const item of queue) {
        if (errors.length > 0 || isDone()) return;
        await work(item);
      }
    } catch (error) {
      errors.push(error);
    }
  }
  await Promise.all(Array.from({ length: concurrency }, worker));
  if (errors.length > 0) throw errors[0];
}
