import { appendFile, truncate, writeFile } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { InputError, sha256 } from "@tallyproof/core";
import { LEDGER_FILE, readLog } from "@tallyproof/ledger";
import { fileError } from "@tallyproof/sandbox/internal";
import { folderShelf, readIfThere } from "./disk.js";
import type { Store } from "./store.js";
import { lockFolder } from "./writer-lock.js";

/** Options of {@link openFolderStore}. */
export interface FolderStoreOptions {
  /** Gets `ledger.jsonl` and `objects/`. Any static host can serve it. */
  readonly publicFolder: string;
  /** Must lie outside the public one. */
  readonly privateFolder: string;
}

/** A store in two folders, which this process alone writes to until it is closed. */
export interface FolderStore extends Store {
  /** Where the ledger's unfinished last line was set aside, if it had one. */
  readonly tornLineFile?: string;
  close(): Promise<void>;
}

/** Refuses a path that a host of the public folder would serve. */
export function checkOutside(publicFolder: string, path: string): void {
  const way = relative(publicFolder, path);
  if (way.split(sep)[0] === ".." || isAbsolute(way)) return;
  const problem = `${path} is secret, and lies in the public folder ${publicFolder}`;
  throw new InputError("SECRET_IN_PUBLIC", `${problem}. Give the ledger a folder of its own.`);
}

/**
 * Opens a ledger's folders for writing. A last line that a kill left unfinished is moved to a file
 * of its own beside the ledger.
 *
 * @throws {@link InputError} `LOCKED` if another process has it open, or `SECRET_IN_PUBLIC`.
 */
export async function openFolderStore(options: FolderStoreOptions): Promise<FolderStore> {
  const { publicFolder, privateFolder } = options;
  checkOutside(publicFolder, privateFolder);
  const path = join(publicFolder, LEDGER_FILE);
  const close = await lockFolder(publicFolder);
  async function writing<Result>(work: Promise<Result>): Promise<Result> {
    return work.catch((cause: unknown) => Promise.reject(fileError("write", path, cause)));
  }

  try {
    return {
      tornLineFile: await writing(mendLastLine(path)),
      readLedger: async () => (await readIfThere(path)) ?? "",
      appendLine: (line) => writing(appendFile(path, line, { flush: true })),
      public: folderShelf(publicFolder),
      private: folderShelf(privateFolder, { secret: true }),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

async function mendLastLine(path: string): Promise<string | undefined> {
  const bytes = await readIfThere(path);
  if (!bytes) return undefined;
  const lineStart = bytes.lastIndexOf("\n") + 1;
  if (lineStart === bytes.length) return undefined;

  const { tornLine, error } = readLog(bytes);
  // Damage of any other kind is for reading to report, and stays as it is.
  if (error) return undefined;
  if (tornLine === undefined) {
    await appendFile(path, "\n", { flush: true });
    return undefined;
  }
  const torn = bytes.subarray(lineStart);
  const aside = `${path}.torn-${sha256(torn).slice(0, 8)}`;
  await writeFile(aside, torn, { flush: true });
  await truncate(path, lineStart);
  return aside;
}
