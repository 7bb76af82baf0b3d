import { once } from "@tallyproof/core/internal";

/**
 * Lets `count` callers in at a time, in the order of their coming.
 *
 * @returns A function that waits for a slot, and gives the function that frees it.
 */
export function slotsOf(count: number): (signal: AbortSignal) => Promise<() => void> {
  const queue = new Set<() => void>();
  let taken = 0;
  function free(): true {
    const [next] = queue;
    if (next) next();
    else taken--;
    return true;
  }

  return async (signal) => {
    signal.throwIfAborted();
    if (taken < count) taken++;
    else {
      await new Promise<void>((resolve, reject) => {
        function giveUp(): void {
          queue.delete(enter);
          reject(signal.reason as Error);
        }
        function enter(): void {
          queue.delete(enter);
          signal.removeEventListener("abort", giveUp);
          resolve();
        }
        queue.add(enter);
        signal.addEventListener("abort", giveUp);
      });
    }
    return once(free);
  };
}
