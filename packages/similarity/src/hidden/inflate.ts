// DEFLATE, RFC 1951. It is written here because a fingerprint depends on what a damaged stream
// yields and on where a stream ends, which no library promises to keep from release to release.

/** What a stream held, as far as it was sound. */
interface Inflated {
  readonly bytes: Uint8Array;
  /** The first byte of the input that was not used. */
  readonly end: number;
  readonly isWhole: boolean;
}

/** A canonical Huffman code: how many symbols have each length, and the symbols in code order. */
interface Code {
  readonly counts: Uint16Array;
  readonly symbols: Uint16Array;
}

const LONGEST_CODE = 15;
const END_OF_BLOCK = 256;
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

function codeOf(lengths: Uint8Array): Code {
  const counts = new Uint16Array(LONGEST_CODE + 1);
  for (const length of lengths) counts[length] = (counts[length] ?? 0) + 1;
  const places = new Uint16Array(LONGEST_CODE + 2);
  for (let length = 1; length <= LONGEST_CODE; length++) {
    places[length + 1] = (places[length] ?? 0) + (counts[length] ?? 0);
  }
  const symbols = new Uint16Array(lengths.length);
  lengths.forEach((length, symbol) => {
    if (length === 0) return;
    const place = places[length] ?? 0;
    symbols[place] = symbol;
    places[length] = place + 1;
  });
  return { counts, symbols };
}

// Section 3.2.6.
function fixedCodes(): readonly [Code, Code] {
  const literals = new Uint8Array(288).fill(8).fill(9, 144, 256).fill(7, 256, 280);
  return [codeOf(literals), codeOf(new Uint8Array(30).fill(5))];
}

const FIXED_CODES = /* @__PURE__ */ fixedCodes();

/** Inflates the stream at `start`, up to `limit` bytes. It stops at a fault, and never throws. */
export function inflate(input: Uint8Array, start: number, limit: number): Inflated {
  return new Inflater(input, start, limit).run();
}

/** Each method that reads a part of the stream says whether that part was sound. */
class Inflater {
  private readonly input: Uint8Array;
  private readonly limit: number;
  private at: number;
  private buffer = 0;
  private buffered = 0;
  private output = new Uint8Array(64);
  private length = 0;

  constructor(input: Uint8Array, start: number, limit: number) {
    this.input = input;
    this.at = start;
    this.limit = limit;
  }

  run(): Inflated {
    let isWhole = true;
    for (let isLast = false; isWhole && !isLast;) {
      isLast = this.bits(1) === 1;
      isWhole = this.block() && this.at <= this.input.length;
    }
    const end = Math.min(this.at, this.input.length);
    return { bytes: this.output.subarray(0, this.length), end, isWhole };
  }

  private block(): boolean {
    const type = this.bits(2);
    if (type === 0) return this.storedBlock();
    if (type === 3) return false;
    const codes = type === 1 ? FIXED_CODES : this.dynamicCodes();
    return codes !== undefined && this.codedBlock(...codes);
  }

  private storedBlock(): boolean {
    this.buffer = this.buffered = 0;
    const size = this.bits(16);
    if ((size ^ this.bits(16)) !== 0xffff || !this.makeRoom(size)) return false;
    const bytes = this.input.subarray(this.at, (this.at += size));
    this.output.set(bytes, this.length);
    this.length += bytes.length;
    return true;
  }

  // Section 3.2.7.
  private dynamicCodes(): readonly [Code, Code] | undefined {
    const literals = this.bits(5) + 257;
    const lengths = new Uint8Array(literals + this.bits(5) + 1);
    const ofLengths = new Uint8Array(LENGTH_ORDER.length);
    for (const symbol of LENGTH_ORDER.slice(0, this.bits(4) + 4)) ofLengths[symbol] = this.bits(3);
    const code = codeOf(ofLengths);
    for (let count = 0; count < lengths.length;) {
      const symbol = this.symbol(code);
      if (symbol < 0) return undefined;
      if (symbol < 16) lengths[count++] = symbol;
      else if (symbol > 16) count += symbol === 17 ? 3 + this.bits(3) : 11 + this.bits(7);
      else lengths.fill(lengths[count - 1] ?? 0, count, (count += 3 + this.bits(2)));
    }
    return [codeOf(lengths.subarray(0, literals)), codeOf(lengths.subarray(literals))];
  }

  // Section 3.2.5.
  private codedBlock(literals: Code, distances: Code): boolean {
    for (;;) {
      const symbol = this.symbol(literals);
      if (symbol === END_OF_BLOCK) return true;
      if (symbol < 0 || symbol > 285 || !this.makeRoom(1)) return false;
      if (symbol < END_OF_BLOCK) {
        this.output[this.length++] = symbol;
        continue;
      }
      const size = symbol === 285 ? 258 : 3 + this.ranged(symbol - 257, 2);
      const far = this.symbol(distances);
      const distance = far < 0 || far > 29 ? Infinity : 1 + this.ranged(far, 1);
      if (distance > this.length || !this.makeRoom(size)) return false;
      for (const end = this.length + size; this.length < end; this.length++) {
        this.output[this.length] = this.output[this.length - distance] ?? 0;
      }
    }
  }

  /** Lengths and distances are little floats: an exponent, `precision` bits, and extra bits. */
  private ranged(symbol: number, precision: number): number {
    const extra = (symbol >> precision) - 1;
    if (extra <= 0) return symbol;
    const leading = 1 << precision;
    return ((leading | (symbol & (leading - 1))) << extra) + this.bits(extra);
  }

  /** The next symbol, or -1 if the bits are no code or have run out. */
  private symbol({ counts, symbols }: Code): number {
    for (let length = 1, code = 0, place = 0; length <= LONGEST_CODE; length++) {
      code = (code << 1) | this.bits(1);
      const count = counts[length] ?? 0;
      if (code < count) return this.at > this.input.length ? -1 : (symbols[place + code] ?? -1);
      code -= count;
      place += count;
    }
    return -1;
  }

  private bits(count: number): number {
    for (; this.buffered < count; this.buffered += 8) {
      this.buffer |= (this.input[this.at++] ?? 0) << this.buffered;
    }
    const value = this.buffer & ((1 << count) - 1);
    this.buffer >>>= count;
    this.buffered -= count;
    return value;
  }

  private makeRoom(size: number): boolean {
    const needed = this.length + size;
    if (needed > this.limit) return false;
    if (needed > this.output.length) {
      const larger = new Uint8Array(Math.min(2 * needed, this.limit));
      larger.set(this.output);
      this.output = larger;
    }
    return true;
  }
}
