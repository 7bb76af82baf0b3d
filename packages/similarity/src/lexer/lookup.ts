const SLOTS = 512;

/** A small fixed map from 32-bit hashes. It is asked about every token, and `Map` is too slow. */
export class Lookup<Value> {
  private readonly keys = new Int32Array(SLOTS);
  private readonly values = Array.from<Value | undefined>({ length: SLOTS });

  /** @param entries Far fewer than 512. */
  constructor(entries: Iterable<readonly [number, Value]>) {
    for (const [key, value] of entries) {
      const slot = this.slotOf(key);
      this.keys[slot] = key;
      this.values[slot] = value;
    }
  }

  get(key: number): Value | undefined {
    return this.values[this.slotOf(key)];
  }

  /** The slot that holds `key`, or the free one where it would go. */
  private slotOf(key: number): number {
    let slot = key & (SLOTS - 1);
    while (this.values[slot] !== undefined && this.keys[slot] !== key) slot = (slot + 1) % SLOTS;
    return slot;
  }
}
