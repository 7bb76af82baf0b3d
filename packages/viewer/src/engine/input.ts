import { MAX_INPUT_BYTES } from "@tallyproof/core";
import { type PackedFile, unpack } from "../embedded.js";
import { tooLarge } from "../gzip.js";

/** A file from the user's disk or from inside the page. Neither is read until it is needed. */
export type InputFile = PackedFile | { readonly path: string; readonly blob: Blob };

/** A dropped file, archive or folder. Its files' paths start below the folder. */
export interface InputSource {
  readonly name: string;
  readonly files: readonly InputFile[];
}

export async function readBytes(file: InputFile): Promise<Uint8Array> {
  if ("data" in file) return unpack(file);
  if (file.blob.size > MAX_INPUT_BYTES) throw tooLarge(file.path);
  return new Uint8Array(await file.blob.arrayBuffer());
}
