import { spawn } from "node:child_process";
import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { InfrastructureError, InputError, type SourceFile } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { MAX_TASK_BYTES } from "../../task/folders.js";

/** One path of a commit's tree. */
export interface TreeEntry {
  readonly path: string;
  readonly kind: "file" | "executable" | "link" | "submodule";
  readonly object: string;
  readonly size: number;
}

/** A local git repository, read through plumbing commands that no setting of its user changes. */
export interface Repository {
  readonly root: string;
  /** The full id of a commit, or `undefined` if the revision names none. */
  resolve(revision: string): Promise<string | undefined>;
  changedPaths(from: string, to: string): Promise<string[]>;
  diff(from: string, to: string, paths: readonly string[]): Promise<Uint8Array>;
  tree(commit: string): Promise<TreeEntry[]>;
  /** The contents of files, and the targets of links. */
  read(entries: readonly TreeEntry[]): Promise<SourceFile[]>;
}

const KINDS = { "100755": "executable", "120000": "link", "160000": "submodule" } as const;

/** @throws {@link InputError} `NOT_A_REPOSITORY` */
export async function openRepository(folder: string): Promise<Repository> {
  const top = await runGit(folder, ["rev-parse", "--show-toplevel"]);
  if (!top.ok) {
    throw new InputError("NOT_A_REPOSITORY", `${folder} is no git work tree (${top.said}).`);
  }
  const root = top.output.toString().replace(/\n$/, "");
  async function git(args: readonly string[], input?: string): Promise<Buffer> {
    const { ok, output, said } = await runGit(root, args, input);
    if (ok) return output;
    throw new InfrastructureError("GIT_FAILED", `git could not read ${root}: ${said}`);
  }
  const records = async (...args: string[]): Promise<string[]> =>
    (await git(args)).toString().split("\0").slice(0, -1);

  return {
    root,
    async resolve(revision) {
      const name = `${revision}^{commit}`;
      const found = await runGit(root, ["rev-parse", "--verify", "--end-of-options", name]);
      return found.ok ? found.output.toString().trim() : undefined;
    },
    changedPaths: (from, to) => records("diff-tree", "-r", "-z", "--name-only", from, to),
    diff: (from, to, paths) => git(["diff-tree", "-p", "--binary", from, to, "--", ...paths]),
    tree: async (commit) => (await records("ls-tree", "-r", "-z", "-l", commit)).map(entryOf),
    async read(entries) {
      if (entries.reduce((total, { size }) => total + size, 0) > MAX_TASK_BYTES) {
        throw new InputError("TOO_LARGE", `The files of ${root} are over the limit of 512 MiB.`);
      }
      const wanted = entries.map(({ object }) => `${object}\n`).join("");
      return filesIn(await git(["cat-file", "--batch"], wanted), entries);
    },
  };
}

async function runGit(folder: string, args: readonly string[], input = "") {
  const child = spawn("git", ["-C", folder, "--literal-pathspecs", ...args]);
  // git may end before it has read its input, and its exit code then says why.
  child.stdin.on("error", () => undefined).end(input);
  try {
    const ended = once(child, "close");
    const [output, errors] = await Promise.all([buffer(child.stdout), buffer(child.stderr), ended]);
    return { ok: child.exitCode === 0, output, said: errors.toString().trim() };
  } catch (cause) {
    const message = `Could not run git (${messageOf(cause)}). Install it.`;
    throw new InfrastructureError("GIT_FAILED", message, { cause });
  }
}

function entryOf(record: string): TreeEntry {
  const tab = record.indexOf("\t");
  const [mode = "", , object = "", size] = record.slice(0, tab).split(/ +/);
  const kind = new Map(Object.entries(KINDS)).get(mode) ?? "file";
  return { path: record.slice(tab + 1), kind, object, size: Number(size) || 0 };
}

/** A batch has, for each object, a line about it, its bytes and a line end. */
function filesIn(batch: Buffer, entries: readonly TreeEntry[]): SourceFile[] {
  let position = 0;
  return entries.map(({ path, kind, size }) => {
    const start = batch.indexOf("\n", position) + 1;
    position = start + size + 1;
    return { path, bytes: batch.subarray(start, start + size), executable: kind === "executable" };
  });
}
