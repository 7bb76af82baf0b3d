/** A proxy's handler whose only state is the work still to do. The traps are shared. */
class Filling implements ProxyHandler<object> {
  #fill: (() => void) | undefined;

  constructor(fill: () => void) {
    this.#fill = fill;
  }

  #filled(target: object): object {
    const fill = this.#fill;
    if (!fill) return target;
    this.#fill = undefined;
    try {
      fill();
    } catch (error) {
      // Half a value must never pass for the whole.
      this.#fill = fill;
      throw error;
    }
    return target;
  }

  get(target: object, key: PropertyKey): unknown {
    const value: unknown = Reflect.get(this.#filled(target), key);
    // The methods of a Map or a Set work only on the thing itself.
    const isMethod = typeof value === "function" && key !== "constructor";
    return isMethod && !Array.isArray(target) ? value.bind(target) : value;
  }

  set(target: object, key: PropertyKey, value: unknown): boolean {
    return Reflect.set(this.#filled(target), key, value);
  }

  has(target: object, key: PropertyKey): boolean {
    return Reflect.has(this.#filled(target), key);
  }

  ownKeys(target: object): (string | symbol)[] {
    return Reflect.ownKeys(this.#filled(target));
  }

  getOwnPropertyDescriptor(target: object, key: PropertyKey): PropertyDescriptor | undefined {
    return Reflect.getOwnPropertyDescriptor(this.#filled(target), key);
  }

  deleteProperty(target: object, key: PropertyKey): boolean {
    return Reflect.deleteProperty(this.#filled(target), key);
  }

  isExtensible(target: object): boolean {
    return Reflect.isExtensible(this.#filled(target));
  }
}

/** Behaves as `target` does, once `fill` has been called, which it is at the first touch. */
export function standIn(target: object, fill: () => void): object {
  return new Proxy(target, new Filling(fill));
}
