/**
 * Makes `instanceof` hold between all copies of a class, such as those of the ESM and the CommonJS
 * build, which one program may well load together.
 */
export function recogniseAcrossBuilds(kind: { readonly prototype: object }, name: string): void {
  const brand = Symbol.for(`tallyproof.${name}`);
  Object.defineProperty(kind.prototype, brand, { value: true });
  Object.defineProperty(kind, Symbol.hasInstance, {
    value(this: unknown, value: unknown): boolean {
      // A subclass inherits this method, and must not claim its parent's errors.
      if (this !== kind) return Function.prototype[Symbol.hasInstance].call(this, value);
      return typeof value === "object" && value !== null && brand in value;
    },
  });
}
