import { checkNumber } from "../guards.js";

/**
 * Works through items in order, `concurrency` at a time, until `isDone`. After an error it starts
 * no more, and throws only once the others have ended, so that nothing is left running.
 */
export async function eachInParallel<Item>(
  items: Iterable<Item>,
  concurrency: number,
  work: (item: Item) => Promise<void>,
  isDone: () => boolean = () => false,
): Promise<void> {
  checkNumber("concurrency", concurrency, { min: 1, max: 1024, integer: true });
  const queue = items[Symbol.iterator]();
  const errors: unknown[] = [];
  async function lane(): Promise<void> {
    try {
      while (errors.length === 0 && !isDone()) {
        const next = queue.next();
        if (next.done) return;
        await work(next.value);
      }
    } catch (error) {
      errors.push(error);
    }
  }
  await Promise.all(Array.from({ length: concurrency }, lane));
  if (errors.length > 0) throw errors[0];
}
