import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { hashJson, InputError, type SourceFile } from "@tallyproof/core";
import { checkNumber, compareText, ignoreRules, type SkipReason } from "@tallyproof/core/internal";
import { fileError } from "../file-error.js";
import { listArchive } from "./archive.js";
import type { Entry, Listing, SubmissionLimits } from "./entry.js";
import { entryOf, listFolder } from "./folder.js";
import { linkReader } from "./links.js";
import { checkSourceFiles, checkSourcePath } from "./paths.js";

const LINK_STEPS_PER_FILE = 40;

/** The files that a miner hands in. */
export interface SubmissionSource {
  /** Sorted by path. */
  readonly files: readonly SourceFile[];
  /** {@link hashSourceFiles} of the files: the same for a folder and its archive. */
  readonly hash: string;
  /** What was left out. It is neither hashed, compared nor built. */
  readonly skipped: readonly SkippedPath[];
}

/** A file, or a whole folder, that is no part of a submission. */
export interface SkippedPath {
  readonly path: string;
  readonly reason: SkipReason;
}

/**
 * Reads and checks a folder, a `.tar.gz` or a single file. It leaves out `.git`, `node_modules`
 * and what `.dockerignore` names, and writes nothing to disk. A link is read as a copy of what it
 * leads to inside the submission.
 *
 * @throws `InputError` `BAD_PATH`, `EMPTY_SUBMISSION`, `INVALID_ARCHIVE`, `TOO_LARGE`,
 *   `TOO_MANY_FILES`, `TOO_COMPLEX`, `UNSAFE_PATH`, `DUPLICATE_PATH` or `NOT_A_FILE`.
 */
export async function readSubmission(
  path: string,
  options: Partial<SubmissionLimits> = {},
): Promise<SubmissionSource> {
  const limit = (name: keyof SubmissionLimits, fallback: number): number =>
    checkNumber(name, options[name] ?? fallback, { min: 1, integer: true });
  const limits = {
    maxArchiveBytes: limit("maxArchiveBytes", 20_971_520),
    maxBytes: limit("maxBytes", 67_108_864),
    maxFiles: limit("maxFiles", 10_000),
  };
  try {
    return await gather(await list(path, limits), path, limits);
  } catch (cause) {
    throw fileError("read", path, cause);
  }
}

/** The SHA-256 of files' paths, contents and executable bits, in whatever order they come. */
export function hashSourceFiles(files: readonly SourceFile[]): string {
  const rows = files.toSorted(byPath).map(({ path, bytes, executable = false }) => ({
    path,
    executable,
    sha256: createHash("sha256").update(bytes).digest("hex"),
  }));
  return hashJson(rows);
}

function byPath(a: { path: string }, b: { path: string }): number {
  return compareText(a.path, b.path);
}

async function list(path: string, limits: SubmissionLimits): Promise<Listing> {
  const stats = await stat(path);
  if (stats.isDirectory()) return listFolder(path);
  if (!stats.isFile() || !/\.(tar\.gz|tgz)$/i.test(path)) {
    return { dockerignore: undefined, entries: () => [entryOf(path, basename(path), stats)] };
  }
  if (stats.size > limits.maxArchiveBytes) throw tooLarge(path, limits.maxArchiveBytes);
  return listArchive(await readFile(path), path, limits);
}

async function gather(
  listing: Listing,
  source: string,
  limits: SubmissionLimits,
): Promise<SubmissionSource> {
  const rules = ignoreRules(listing.dockerignore, source);
  const files: SourceFile[] = [];
  const skipped: SkippedPath[] = [];
  function keeps(path: string): boolean {
    const reason = rules.reasonFor(path);
    if (reason) skipped.push({ path, reason });
    return reason === undefined;
  }

  const kept: Entry[] = [];
  for await (const entry of listing.entries((path) => rules.mayKeepUnder(path) || keeps(path))) {
    if (!keeps(entry.path)) continue;
    if (entry.kind === "special file" || entry.target?.startsWith("/")) {
      const message = `${source} has the ${entry.kind} ${JSON.stringify(entry.path)}. Replace it with a plain file or a relative link, or name it in .dockerignore.`;
      throw new InputError("NOT_A_FILE", message);
    }
    if (kept.push(entry) > limits.maxFiles) throw tooMany(source, limits.maxFiles);
  }

  const filesBehind = linkReader(kept, limits.maxFiles * LINK_STEPS_PER_FILE);
  let bytes = 0;
  for (const entry of kept) {
    const before = files.length;
    for (const file of entry.kind === "link" ? filesBehind(entry) : [entry]) {
      checkSourcePath(file.path, source);
      if (files.length === limits.maxFiles) throw tooMany(source, limits.maxFiles);
      bytes += file.size;
      if (bytes > limits.maxBytes) throw tooLarge(source, limits.maxBytes);
      files.push({ path: file.path, bytes: await file.read(), executable: file.executable });
    }
    if (files.length === before) skipped.push({ path: entry.path, reason: "never-source" });
  }
  if (files.length === 0) throw new InputError("EMPTY_SUBMISSION", `${source} holds no files.`);
  checkSourceFiles(files, source);
  return { files: files.sort(byPath), hash: hashSourceFiles(files), skipped: skipped.sort(byPath) };
}

const LEAVE_OUT = "Leave out what the build does not need.";

function tooMany(source: string, limit: number): InputError {
  const message = `${source} has more than the limit of ${limit} files. ${LEAVE_OUT}`;
  return new InputError("TOO_MANY_FILES", message);
}

function tooLarge(source: string, limit: number): InputError {
  return new InputError("TOO_LARGE", `${source} is over the limit of ${limit} bytes. ${LEAVE_OUT}`);
}
