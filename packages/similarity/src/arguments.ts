// Checks for callers in plain JavaScript.
import type { SourceFile } from "@tallyproof/core";
import { checkKind, wrongArgument } from "@tallyproof/core/internal";

/** Checks a submission's files. */
export function checkFiles(name: string, files: readonly SourceFile[]): readonly SourceFile[] {
  for (const [index, file] of checkKind(name, files, "a list").entries()) {
    const { path, bytes } = checkKind(`${name}[${index}]`, file, "an object");
    checkKind(`${name}[${index}].path`, path, "text");
    // Not `instanceof`, which is false for bytes from another realm.
    if (Object.prototype.toString.call(bytes) !== "[object Uint8Array]") {
      throw wrongArgument(`${name}[${index}].bytes`, bytes, "a Uint8Array, as encodeText gives");
    }
  }
  return files;
}
