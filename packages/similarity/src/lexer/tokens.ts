import { InputError } from "@tallyproof/core";

/** The most tokens that one submission may hold: about 50 MB of ordinary code. */
export const MAX_TOKENS = 8_000_000;

/** Flag: a variable, which may be the same one as elsewhere. A member after a dot is not. */
export const VARIABLE = 1;
/** Flag: a number, string or the like. */
export const LITERAL = 2;
/** Flag: the first token of a statement. */
export const STARTS_STATEMENT = 4;

// Fewer tokens than this between two control bytes are the noise of a binary file.
const SHORTEST_TEXT_RUN = 128;

/** The tokens of one file, as parallel arrays. It is reused from file to file. */
export class Tokens {
  count = 0;
  /** What is left of a token once names and literal values are forgotten. */
  shapes: Int32Array = new Int32Array(1024);
  /** The hash of a name or of a literal's value. */
  values: Int32Array = new Int32Array(1024);
  flags: Int32Array = new Int32Array(1024);
  /** The byte at which each token starts. */
  offsets: Int32Array = new Int32Array(1024);
  /** Whether a control byte stood outside every comment and string. */
  sawBinary = false;
  private textRunStart = 0;
  private countInEarlierFiles = 0;

  startFile(): void {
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
    this.shapes = doubled(this.shapes);
    this.values = doubled(this.values);
    this.flags = doubled(this.flags);
    this.offsets = doubled(this.offsets);
  }

  private checkLimit(): void {
    if (this.countInEarlierFiles + this.count <= MAX_TOKENS) return;
    throw new InputError(
      "TOO_MANY_TOKENS",
      "The submission is over the limit of 8 million tokens. Take out data and generated files.",
    );
  }
}

/** A copy of `array` with twice the room. */
export function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(array.length * 2);
  larger.set(array);
  return larger;
}
