/** Something found inside a file, to be read as a file of its own. */
export interface Piece {
  /** Its name in an archive, or how it was stored. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** How many bytes it takes in that file: the most that can count as opaque. */
  readonly stored: number;
}

/** What a search of one file found. */
export interface Findings {
  readonly pieces: readonly Piece[];
  /** The bytes that are in no piece and cannot be read. */
  readonly opaque: number;
}

/** `parts` end to end. */
export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let length = 0;
  for (const part of parts) {
    joined.set(part, length);
    length += part.length;
  }
  return joined;
}
