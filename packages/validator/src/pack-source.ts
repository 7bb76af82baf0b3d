import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import type { SourceFile } from "@tallyproof/core";
import { fileEntry, writeTar } from "@tallyproof/sandbox/adapter";

/** A submission as a `.tar.gz`, from which `readSubmission` gives the same files. */
export async function packSource(files: readonly SourceFile[]): Promise<Uint8Array> {
  return gzipSync(await buffer(writeTar(files.map((file) => fileEntry(file, 0)))));
}
