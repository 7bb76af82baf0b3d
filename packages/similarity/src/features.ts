import { doubled, LITERAL, type Tokens } from "./lexer/tokens.js";
import { mix } from "./mix.js";

export const ALGORITHM_VERSION = 1;
export const VIEW_COUNT = 4;

export function viewOf(feature: number): number {
  return feature >>> 30;
}

export class Features {
  count = 0;
  hashes: Int32Array = new Int32Array(4096);

  add(view: number, hash: number): void {
    if (this.count === this.hashes.length) this.hashes = doubled(this.hashes);
    this.hashes[this.count++] = (view << 30) | (hash >>> 2);
  }

  all(): Uint32Array {
    return new Uint32Array(this.hashes.buffer, 0, this.count);
  }
}

export function addFeatures(tokens: Tokens, features: Features): void {
  for (const [view, k] of [4, 8, 12].entries()) {
    for (let start = 0; start + k <= tokens.count; start++) {
      let hash = 1;
      for (let at = start; at < start + k; at++) {
        hash = mix(hash, tokens.shapes[at] ?? 0);
        if (view < 2 && (tokens.flags[at] ?? 0) & LITERAL) hash = mix(hash, tokens.values[at] ?? 0);
      }
      features.add(view, hash);
    }
  }
}
