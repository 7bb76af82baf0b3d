import { InputError } from "./errors.js";

// Every supported engine has these, but the ECMAScript types do not.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new (
  encoding: string,
  options?: { fatal: boolean },
) => { decode(bytes?: Uint8Array, options?: { stream: boolean }): string };

/** The UTF-8 bytes of `text`. */
export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** Options of {@link decodeText}. */
export interface DecodeOptions {
  /** What to call the input in an error, such as its file name. */
  readonly source?: string;
  /** Turn invalid bytes into U+FFFD instead of refusing them. Default false. */
  readonly lossy?: boolean;
  /** Read text that is not Unicode as Windows-1252, as Excel saves "CSV". Default false. */
  readonly spreadsheet?: boolean;
}

/**
 * Reads text as people save it: UTF-8, or UTF-16 with a byte order mark. The mark is dropped.
 *
 * @throws {@link InputError} `INVALID_ENCODING`
 */
export function decodeText(input: string | Uint8Array, options: DecodeOptions = {}): string {
  if (typeof input === "string") return input.startsWith("\uFEFF") ? input.slice(1) : input;
  const { source = "The input", lossy = false, spreadsheet = false } = options;
  const encoding = encodingOf(input);
  try {
    return new TextDecoder(encoding, { fatal: !lossy }).decode(input);
  } catch (cause) {
    if (spreadsheet && !input.includes(0)) return new TextDecoder("windows-1252").decode(input);
    throw notText(source, encoding, cause);
  }
}

/** As {@link decodeText}, a piece at a time. The first piece must hold any byte order mark whole. */
export async function* decodeStream(
  pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  source: string,
): AsyncGenerator<string> {
  let [encoding, decoder]: [string, InstanceType<typeof TextDecoder>?] = [""];
  for await (const bytes of pieces) {
    decoder ??= new TextDecoder((encoding = encodingOf(bytes)), { fatal: true });
    try {
      yield decoder.decode(bytes, { stream: true });
    } catch (cause) {
      throw notText(source, encoding, cause);
    }
  }
}

function notText(source: string, encoding: string, cause: unknown): InputError {
  const problem = `is not valid ${encoding}: it is cut off, binary or in another encoding`;
  return new InputError("INVALID_ENCODING", `${source} ${problem}. Save it as UTF-8.`, { cause });
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "UTF-16LE";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "UTF-16BE" : "UTF-8";
}
