import { writeCanonical } from "./json.js";
import { encodeText } from "./text.js";

const [QUOTE, BACKSLASH, SPACE, TILDE] = [0x22, 0x5c, 0x20, 0x7e];

/**
 * Collects a JSON text as UTF-8. Hashing a dataset through strings spends most of its time joining
 * thousands of them and encoding the result.
 */
class JsonBytes {
  #buffer = new Uint8Array(64);
  #length = 0;

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.#length);
  }

  /** Adds punctuation, a number or a keyword. */
  ascii(text: string): void {
    const buffer = this.#withRoom(text.length);
    for (let at = 0; at < text.length; at++) buffer[this.#length++] = text.charCodeAt(at);
  }

  /** Adds a string in quotes. */
  string(text: string): void {
    const buffer = this.#withRoom(text.length + 2);
    let end = this.#length;
    buffer[end++] = QUOTE;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < SPACE || code > TILDE || code === QUOTE || code === BACKSLASH) {
        const escaped = encodeText(JSON.stringify(text));
        this.#withRoom(escaped.length).set(escaped, this.#length);
        this.#length += escaped.length;
        return;
      }
      buffer[end++] = code;
    }
    buffer[end++] = QUOTE;
    this.#length = end;
  }

  #withRoom(more: number): Uint8Array {
    if (this.#length + more <= this.#buffer.length) return this.#buffer;
    const larger = new Uint8Array(Math.max(4 * this.#buffer.length, this.#length + more));
    larger.set(this.bytes);
    return (this.#buffer = larger);
  }
}

/** A value's `canonicalJson` as UTF-8. */
export function canonicalBytes(value: unknown): Uint8Array {
  const sink = new JsonBytes();
  writeCanonical(value, sink);
  return sink.bytes;
}
