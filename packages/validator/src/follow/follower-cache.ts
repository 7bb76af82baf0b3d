import { rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fields, sha256 } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import type { LedgerFolder, LedgerHead } from "@tallyproof/ledger";
import type { Reading, StoredGraph } from "@tallyproof/ledger/internal";
import * as z from "zod";
import { type Cached, pacedSaving, readCache, writeCache } from "../store/cache-file.js";
import { writeWhole } from "../store/disk.js";
import type { LocalFolder } from "../store/local-folder.js";

/** A shorter ledger on this machine is checked in a moment, and is not worth a file. */
const SHORTEST_CACHED = 256;

/** An audit reads objects too, and has a cache of its own. */
type Purpose = "state" | "audit";

interface Label {
  /** Stands for whatever else the content depends on. */
  readonly key: string;
  readonly lines?: string;
  readonly objects?: { readonly upTo: number; readonly digest: string };
}

/** What a reader remembers of one folder between runs. With no directory, that is nothing. */
export class FollowerCache {
  /** Holds all the files of this one ledger. */
  readonly directory: string | undefined;
  /** The latest record that the folder has shown. */
  seen: LedgerHead | undefined;
  readonly #local: LocalFolder | undefined;
  readonly #note: (message: string) => void;
  readonly #paced = { state: pacedSaving(), audit: pacedSaving() };

  constructor(folder: LedgerFolder, root: string | undefined, note: (message: string) => void) {
    this.#local = "stampLines" in folder ? (folder as LocalFolder) : undefined;
    const name = sha256(this.#local ? resolve(folder.location) : folder.location).slice(0, 16);
    this.directory = root === undefined ? undefined : join(root, name);
    this.#note = note;
  }

  get isLocal(): boolean {
    return this.#local !== undefined;
  }

  async load<Root extends Reading>(
    purpose: Purpose,
    key: string,
  ): Promise<Cached<Root, Label> | undefined> {
    if (this.directory === undefined) return undefined;
    this.seen ??= await readSeen(join(this.directory, "seen.json"));
    const stored = await readCache<Root, Label>(join(this.directory, purpose));
    if (stored?.label.key !== key) return undefined;
    const label = await this.#labelOf(purpose, key, stored.root, stored.label.objects?.upTo);
    return JSON.stringify(label) === JSON.stringify(stored.label) ? stored : undefined;
  }

  /** Forgets all of this folder. False if it had been shown no record. */
  forget(): boolean {
    const knew = this.seen !== undefined && this.seen.length > 0;
    this.seen = { length: 0, head: "" };
    if (this.directory !== undefined) rmSync(this.directory, { recursive: true, force: true });
    return knew;
  }

  /** Remembers that the folder has shown this record. */
  async see({ length, head }: LedgerHead): Promise<void> {
    if (length <= (this.seen?.length ?? 0)) return;
    this.seen = { length, head };
    const text = JSON.stringify({ length, head, check: checkOf(this.seen) });
    await this.#writing(length, "seen.json", (path) => writeWhole(path, text));
  }

  /** Stores what has been checked. False if that was put off, or could not be done. */
  async save(purpose: Purpose, key: string, root: Reading, graph: StoredGraph): Promise<boolean> {
    let saved = false;
    await this.#writing(root.cursor.length, purpose, (path) =>
      this.#paced[purpose](async () => {
        await writeCache(path, await this.#labelOf(purpose, key, root), graph.write(root));
        saved = true;
      }),
    );
    return saved;
  }

  async #writing(
    length: number,
    name: string,
    write: (path: string) => Promise<void>,
  ): Promise<void> {
    if (this.directory === undefined || (this.isLocal && length < SHORTEST_CACHED)) return;
    try {
      await write(join(this.directory, name));
    } catch (error) {
      this.#note(
        `What was checked could not be kept, and will be checked again: ${messageOf(error)}`,
      );
    }
  }

  async #labelOf(
    purpose: Purpose,
    key: string,
    { cursor }: Reading,
    upTo?: number,
  ): Promise<Label> {
    const objects = purpose === "audit" ? this.#local?.stampObjects(upTo) : undefined;
    return { key, lines: await this.#local?.stampLines(cursor), objects };
  }
}

async function readSeen(path: string): Promise<LedgerHead | undefined> {
  try {
    const schema = z.object({ length: z.int().min(1), head: fields.hash(), check: z.string() });
    const { check, ...seen } = schema.parse(JSON.parse(await readFile(path, "utf8")));
    return check === checkOf(seen) ? seen : undefined;
  } catch {
    return undefined;
  }
}

/** Without it, one damaged digit would accuse an honest host. */
const checkOf = ({ length, head }: LedgerHead): string => sha256(`${length} ${head}`);
