import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync } from "node:fs";
import { lstat, mkdir, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { InfrastructureError, type SourceFile } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { copyBudget } from "../launch.js";
import { entryOf, walkFolder } from "../submission/folder.js";
import { checkSourcePath } from "../submission/paths.js";

/** The second try outlasts read-only folders, and writers that are still being killed. */
const JANITOR = 'read -r _; rm -rf "$1" || { sleep 1; chmod -R u+rwx "$1"; rm -rf "$1"; }';

/** A temporary folder that is removed when asked, and however this process ends. */
export interface Scratch {
  readonly root: string;
  remove(): Promise<void>;
}

/** Makes a {@link Scratch}. */
export function makeScratch(): Scratch {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "tallyproof-")));
  const janitor = spawn("/bin/sh", ["-c", JANITOR, "janitor", root], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const removed = once(janitor, "exit").catch(() => rm(root, { recursive: true, force: true }));
  janitor.unref();
  return {
    root,
    async remove() {
      janitor.ref();
      janitor.stdin.destroy();
      await removed;
    },
  };
}

/** Turns a failure of this machine's disk into an error that says so. */
export function blameDisk(cause: unknown): unknown {
  if (!(cause instanceof Error && "syscall" in cause)) return cause;
  const message = `The local sandbox could not use its folder under ${tmpdir()}: ${messageOf(cause)}.`;
  return new InfrastructureError("DISK_FAILED", message, { cause });
}

/** Makes a folder under `root`, replacing any file or link that is in its way. */
export async function makeFolder(root: string, path: string): Promise<void> {
  let location = root;
  for (const name of path.split("/").filter(Boolean)) {
    location = join(location, name);
    const stats = await lstat(location).catch(() => undefined);
    if (stats?.isDirectory()) continue;
    if (stats) await rm(location);
    await mkdir(location);
  }
}

/** Writes files under a folder of `root`. None is written through a link. */
export async function writeFiles(
  root: string,
  folder: string,
  files: Iterable<SourceFile> | AsyncIterable<SourceFile>,
): Promise<void> {
  const made = new Set([folder]);
  await makeFolder(root, folder);
  for await (const { path, bytes, executable } of files) {
    checkSourcePath(path);
    const parent = dirname(join(folder, path));
    if (!made.has(parent)) await makeFolder(root, parent);
    made.add(parent);
    const location = join(root, folder, path);
    await rm(location, { recursive: true, force: true });
    await writeFile(location, bytes, { mode: executable ? 0o755 : 0o644 });
  }
}

/** Reads the regular files at `location`, which the caller knows as `path`. */
export async function* readFiles(
  location: string,
  path: string,
  maxBytes?: number,
): AsyncGenerator<SourceFile> {
  const spend = copyBudget(path, maxBytes);
  const stats = await lstat(location).catch(() => undefined);
  if (!stats) return;
  const name = path.slice(path.lastIndexOf("/") + 1);
  const entries = stats.isDirectory() ? walkFolder(location) : [entryOf(location, name, stats)];
  for await (const entry of entries) {
    if (entry.kind !== "file") continue;
    spend(entry.size);
    yield { path: entry.path, bytes: await entry.read(), executable: entry.executable };
  }
}

/** Links the `node_modules` that Node would find first from `origin` into `root`. */
export async function lendNodeModules(origin: string, root: string): Promise<void> {
  const modules = resolve(origin, "node_modules");
  const parent = resolve(origin, "..");
  if (await lstat(modules).catch(() => undefined)) {
    await symlink(modules, join(root, "node_modules"));
  } else if (parent !== resolve(origin)) await lendNodeModules(parent, root);
}
