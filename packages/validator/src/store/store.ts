import { sha256 } from "@tallyproof/core";
import {
  type LedgerState,
  objectPath,
  type ObjectReader,
  type ReplayOptions,
} from "@tallyproof/ledger";
import { eitherOf, type LogPosition } from "@tallyproof/ledger/internal";

/** Named files. A name is a relative path with `/`, and a write is whole or absent. */
export interface Shelf {
  read(name: string): Promise<Uint8Array | undefined>;
  write(name: string, content: string): Promise<void>;
}

/** A ledger as its keeper takes it up. */
export interface ResumedLedger {
  readonly state: LedgerState;
  readonly position: LogPosition;
  /** To be called when the line that leads to `position` has been added. */
  readonly onStored?: (position: LogPosition) => Promise<void>;
}

/** Where a ledger is kept. Whoever opens one must be its only writer. */
export interface Store {
  /** The ledger's lines so far, each one whole. */
  readLedger(): Promise<string | Uint8Array>;
  /** Adds one line. Once this resolves, it must survive a crash. */
  appendLine(line: string): Promise<void>;
  /**
   * Takes up the ledger without replaying all of it. A store that lacks this is read whole.
   *
   * @throws `LedgerError` if the stored ledger is damaged.
   */
  resume?(options: ReplayOptions): Promise<ResumedLedger>;
  /** Served beside the ledger. */
  readonly public: Shelf;
  /** Never served: sources, hidden outcomes and unfinished work. */
  readonly private: Shelf;
}

/** Stores a text under its hash, and returns the hash. */
export async function putObject(shelf: Shelf, text: string): Promise<string> {
  const hash = sha256(text);
  await shelf.write(objectPath(hash), text);
  return hash;
}

/** Reads the objects on a shelf by their hashes. */
export function objectsOn(shelf: Pick<Shelf, "read">): ObjectReader {
  return (hash) => shelf.read(objectPath(hash));
}

/** Reads the objects on both shelves of a store. */
export function objectsIn(store: Store): ObjectReader {
  return eitherOf(objectsOn(store.private), objectsOn(store.public));
}

/** The part of a shelf under one folder. */
export function shelfUnder(shelf: Shelf, folder: string): Shelf {
  return {
    read: (name) => shelf.read(`${folder}/${name}`),
    write: (name, content) => shelf.write(`${folder}/${name}`, content),
  };
}
