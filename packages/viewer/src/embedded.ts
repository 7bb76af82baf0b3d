import type { SourceFile } from "@tallyproof/core";
import { gzip, unzipped } from "./gzip.js";

/** The id of the element that holds a page's {@link Embedded} data, as JSON. */
export const DATA_ELEMENT = "data";

/** A submission or a starter kit, with what to call it. */
export interface NamedSource {
  readonly name: string;
  readonly files: readonly SourceFile[];
}

/** A file inside a page. Each is packed alone, so that one can be read without the rest. */
export interface PackedFile {
  readonly path: string;
  /** Gzipped, in base64. */
  readonly data: string;
}

export interface PackedSource {
  readonly name: string;
  readonly files: readonly PackedFile[];
}

/** All that a page holds. These are inputs only: every figure is computed when it is opened. */
export interface Embedded {
  /** A ledger's folder, a run's files, or both. */
  readonly results: readonly PackedFile[];
  readonly a?: PackedSource;
  readonly b?: PackedSource;
  readonly starters: readonly PackedSource[];
}

// Few enough to pass as arguments.
const CHUNK = 8192;

export async function pack({ path, bytes }: SourceFile): Promise<PackedFile> {
  const zipped = await gzip(bytes);
  let binary = "";
  for (let start = 0; start < zipped.length; start += CHUNK) {
    binary += String.fromCharCode(...zipped.subarray(start, start + CHUNK));
  }
  return { path, data: btoa(binary) };
}

export function unpack({ path, data }: PackedFile): Promise<Uint8Array> {
  const binary = atob(data);
  const zipped = new Uint8Array(binary.length);
  for (let index = 0; index < zipped.length; index++) zipped[index] = binary.charCodeAt(index);
  return unzipped(zipped, path);
}
