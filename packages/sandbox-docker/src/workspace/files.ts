import { posix } from "node:path";
import type { SourceFile } from "@tallyproof/core";
import {
  copyBudget,
  fileEntry,
  filesOfTar,
  folderEntry,
  readTar,
  type TarEntry,
  writeTar,
} from "@tallyproof/sandbox/adapter";
import { type Engine, isRefusal } from "../engine/engine.js";

type Files = Iterable<SourceFile> | AsyncIterable<SourceFile>;

/** How the engine refuses a path on which a command has planted a file or a link. */
const LEADS_NOWHERE = /not a directory|too many (levels of symbolic )?links|file name too long/;

/** A container's files. The engine moves them, so the image needs no `tar`. */
export interface FileSystem {
  readonly engine: Engine;
  readonly id: string;
  /** Who owns what is written. */
  readonly user: number;
  /** Cuts off a copy. While one is under way, the engine will not remove the container. */
  readonly signal: AbortSignal;
}

/** Creates folders for the user to write in. */
export function makeFolders(target: FileSystem, folders: readonly string[]): Promise<void> {
  return put(
    target,
    folders.flatMap((folder) => entriesOfFolder(folder, target.user)),
  );
}

/** Writes files under `folder`. Naming each folder on the way replaces a link that stands there. */
export function copyIn(target: FileSystem, folder: string, files: Files): Promise<void> {
  async function* entries(): AsyncGenerator<TarEntry> {
    const prefix = folder === "/" ? "" : `${folder.slice(1)}/`;
    const made = new Set<string>();
    yield* entriesOfFolder(folder, target.user);
    for await (const file of files) {
      const entry = fileEntry(file, target.user, prefix);
      for (const { index } of file.path.matchAll(/\//g)) {
        const parent = posix.join(folder, file.path.slice(0, index));
        if (!made.has(parent)) yield* entriesOfFolder(parent, target.user);
        made.add(parent);
      }
      yield entry;
    }
  }
  return put(target, entries());
}

/** Yields the regular files at `path`. */
export function copyOut(
  source: FileSystem,
  path: string,
  maxBytes?: number,
): AsyncGenerator<SourceFile> {
  return filesOfTar(get(source, path), copyBudget(path, maxBytes));
}

/**
 * Gives a folder of the image to the user, by copying it from a twin container with a new owner.
 * `chown` would take a capability.
 */
export function handOver(twin: FileSystem, target: FileSystem, folder: string): Promise<void> {
  const fromRoot = (name: string): string => posix.join(posix.dirname(folder), name).slice(1);
  const owner = { uid: target.user, gid: target.user, uname: "", gname: "", pax: null };
  async function* entries(): AsyncGenerator<TarEntry> {
    for await (const { header, body } of get(twin, folder)) {
      // A hard link names its target from the root of the archive.
      const linkname = header.type === "link" ? fromRoot(header.linkname) : header.linkname;
      yield { header: { ...header, ...owner, name: fromRoot(header.name), linkname }, body };
    }
  }
  return put(target, entries());
}

function entriesOfFolder(folder: string, user: number): TarEntry[] {
  if (folder === "/") return [];
  return [folder === "/tmp" ? folderEntry("tmp", 0, 0o1777) : folderEntry(folder.slice(1), user)];
}

async function put(
  { engine, id, signal }: FileSystem,
  entries: Iterable<TarEntry> | AsyncIterable<TarEntry>,
): Promise<void> {
  // The caller's own error says more than the broken request that it causes.
  let failure: { error: unknown } | undefined;
  async function* watched(): AsyncGenerator<TarEntry> {
    try {
      yield* entries;
    } catch (error) {
      failure = { error };
    }
  }
  const request = { query: { path: "/" }, tar: writeTar(watched()), signal };
  await engine.call("PUT", `/containers/${id}/archive`, request).finally(() => {
    if (failure) throw failure.error;
  });
}

async function* get({ engine, id, signal }: FileSystem, path: string): ReturnType<typeof readTar> {
  try {
    yield* readTar(engine.stream("GET", `/containers/${id}/archive`, { query: { path }, signal }));
  } catch (error) {
    const isAbsent =
      isRefusal(error, 404) || (isRefusal(error, 400, 500) && LEADS_NOWHERE.test(error.message));
    if (!isAbsent) throw error;
    // The same status stands for a container that is gone, which this would throw for.
    await engine.call("GET", `/containers/${id}/json`);
  }
}
