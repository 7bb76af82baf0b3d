import { InputError } from "@tallyproof/core";
import { mix } from "../mix.js";

/** The most tokens that one submission may hold: about 50 MB of ordinary code. */
const MAX_TOKENS = 8_000_000;

/** Flag: a variable, which may be the same one as elsewhere. A member after a dot is not. */
export const VARIABLE = 1;
/** Flag: a number, string or the like. */
export const LITERAL = 2;
/** Flag: the first token of a statement. */
export const STARTS_STATEMENT = 4;

export const NAME_SHAPE = 1;
export const NUMBER_SHAPE = 2;
export const STRING_SHAPE = 3;
export const CONSTANT_SHAPE = 4;

/** The shape of an operator that has grown by one more byte, as `=` does into `==`. */
export function extendedShape(shape: number, byte: number): number {
  return mix(shape << 8, byte);
}

/** The shape that the lexer gives an operator. */
export function operatorShape(operator: string): number {
  return Array.from(operator, (sign) => sign.charCodeAt(0)).reduce(extendedShape);
}

// Fewer tokens than this between two control bytes are the noise of a binary file.
const SHORTEST_TEXT_RUN = 128;
const MOST_RESERVED = 262_144;

/** The tokens of one file, as parallel arrays. It is reused from file to file. */
export class Tokens {
  count = 0;
  /** What is left of a token once names and literal values are forgotten. */
  shapes: Int32Array = new Int32Array(16);
  /** The hash of a name or of a literal's value. */
  values: Int32Array = new Int32Array(16);
  flags: Int32Array = new Int32Array(16);
  /** The byte at which each token starts. */
  offsets: Int32Array = new Int32Array(16);
  /** Whether a control byte stood outside every comment and string. */
  sawBinary = false;
  private textRunStart = 0;
  private countInEarlierFiles = 0;

  /** @param byteCount The file's size, from which the room that it needs is guessed. */
  startFile(byteCount: number): void {
    const room = Math.min(byteCount >> 2, MOST_RESERVED);
    if (room > this.shapes.length) this.resize(room);
    this.countInEarlierFiles += this.count;
    this.count = this.textRunStart = 0;
    this.sawBinary = false;
  }

  push(shape: number, value: number, flags: number, offset: number): void {
    if (this.count === this.shapes.length) this.grow();
    const index = this.count++;
    this.shapes[index] = shape;
    this.values[index] = value;
    this.flags[index] = flags;
    this.offsets[index] = offset;
  }

  /**
   * Notes a control byte. Only the short runs between such bytes are dropped, so that adding
   * some to a source file does not pass it off as binary.
   */
  markBinary(): void {
    if (this.count - this.textRunStart < SHORTEST_TEXT_RUN) this.count = this.textRunStart;
    this.textRunStart = this.count;
    this.sawBinary = true;
  }

  endFile(): void {
    if (this.sawBinary) this.markBinary();
    this.checkLimit();
  }

  private grow(): void {
    this.checkLimit();
    this.resize(2 * this.shapes.length);
  }

  private resize(room: number): void {
    this.shapes = resized(this.shapes, room);
    this.values = resized(this.values, room);
    this.flags = resized(this.flags, room);
    this.offsets = resized(this.offsets, room);
  }

  private checkLimit(): void {
    if (this.countInEarlierFiles + this.count <= MAX_TOKENS) return;
    throw new InputError(
      "TOO_MANY_TOKENS",
      "The submission is over the limit of 8 million tokens. Take out data and generated files.",
    );
  }
}

/** A copy of `array` with more room. */
export function resized(array: Int32Array, room: number): Int32Array {
  const larger = new Int32Array(room);
  larger.set(array);
  return larger;
}
