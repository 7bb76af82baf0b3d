// 32-bit hashing for tokens and features. It is not cryptographic and need not be: a crafted
// collision can only make its author's code look more like someone else's.

/** Folds `value` into a running hash. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** The hash of no bytes. */
export const EMPTY_HASH = 0x011c9dc5;

/** Folds one byte into a running hash (FNV-1a). */
export function mixByte(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x01000193);
}

/** The hash that the lexer gives an ASCII word. */
export function hashWord(word: string): number {
  let hash = EMPTY_HASH;
  for (let index = 0; index < word.length; index++) hash = mixByte(hash, word.charCodeAt(index));
  return hash;
}
