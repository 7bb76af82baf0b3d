import { InputError } from "@tallyproof/core";
import { LEDGER_FILE, type LedgerFolder, objectPath, RULES_NOT_AT_HAND } from "@tallyproof/ledger";
import { CHECKPOINT_FILE } from "@tallyproof/ledger/internal";
import { type InputFile, readBytes } from "./input.js";

/** A ledger's folder among the files that were dropped, or put inside the page. */
export interface LedgerFiles extends LedgerFolder {
  readonly file: (name: string) => InputFile | undefined;
  /** It has a checkpoint and what follows, and not the whole history. */
  readonly isExcerpt: boolean;
}

/** Where an excerpt keeps the record of a run that lies before its checkpoint. */
export function recordPath(index: number): string {
  return `records/${index}.json`;
}

/** @param entry The first segment, under any name, or else the checkpoint of an excerpt. */
export function ledgerFiles(entry: InputFile, files: readonly InputFile[]): LedgerFiles {
  const prefix = entry.path.replace(/[^/]*$/, "");
  const isExcerpt = entry.path === prefix + CHECKPOINT_FILE;
  const byPath = new Map(files.map((each) => [each.path, each]));
  if (!isExcerpt) byPath.set(prefix + LEDGER_FILE, entry);
  const file = (name: string): InputFile | undefined => byPath.get(prefix + name);
  return {
    location: "the folder",
    file,
    isExcerpt,
    async open(name, from = 0) {
      const found = file(name);
      return found && [(await readBytes(found)).subarray(from)];
    },
    async readObject(hash) {
      const found = file(objectPath(hash));
      if (found || !isExcerpt) return found && readBytes(found);
      const message =
        "It rests on files that this page leaves out. Open the ledger's whole folder.";
      throw new InputError(RULES_NOT_AT_HAND, message);
    },
  };
}
