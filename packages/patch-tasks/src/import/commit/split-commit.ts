import { InputError, type SourceFile } from "@tallyproof/core";
import { pathMatcher, TEST_PATHS } from "../../grade/protected-paths.js";
import type { LeftOut } from "../draft.js";
import type { Repository, TreeEntry } from "./repository.js";

/** A commit, taken apart into the tree before it, its fix and its tests. */
export interface SplitCommit {
  readonly commit: string;
  readonly parent: string;
  /** The parent's files. */
  readonly tree: readonly SourceFile[];
  /** The parent's links, each with its target for content. */
  readonly links: readonly SourceFile[];
  readonly fix: Uint8Array;
  readonly fixPaths: readonly string[];
  /** The test files that the commit adds or changes, as it leaves them. */
  readonly tests: readonly SourceFile[];
  readonly deletedTests: readonly string[];
  readonly leftOut: readonly LeftOut[];
}

/**
 * Separates a commit's tests from its fix by their paths. A merge is compared with its first parent.
 *
 * @throws {@link InputError} `NO_SUCH_COMMIT`, `NO_PARENT`, `NO_TESTS` or `NO_FIX`.
 */
export async function splitCommit(
  repository: Repository,
  revision: string,
  testPatterns: readonly string[],
): Promise<SplitCommit> {
  const commit = await repository.resolve(revision);
  if (commit === undefined) {
    const problem = `${JSON.stringify(revision)} is no commit of ${repository.root}`;
    throw new InputError("NO_SUCH_COMMIT", `${problem}. Pass the id of the fix.`);
  }
  const refuse = (code: string, problem: string): InputError =>
    new InputError(code, `Commit ${commit.slice(0, 12)} ${problem}.`);
  const parent = await repository.resolve(`${commit}~1`);
  if (parent === undefined) throw refuse("NO_PARENT", "has no parent here, so it fixes nothing");

  const isTest = pathMatcher([...TEST_PATHS, ...testPatterns]);
  const changed = await repository.changedPaths(parent, commit);
  const testPaths = new Set(changed.filter(isTest));
  const fixPaths = changed.filter((path) => !testPaths.has(path));
  const kept = (await repository.tree(commit)).filter(({ path }) => testPaths.has(path));
  if (!kept.some(isFile)) {
    throw refuse("NO_TESTS", "changes no test file. Pass a fix with its test, or name its tests");
  }
  if (fixPaths.length === 0) throw refuse("NO_FIX", "changes only tests. Pass one with a fix too");

  const before = await repository.tree(parent);
  const absent = [
    ...before.filter(({ kind }) => kind === "submodule"),
    ...kept.filter((entry) => !isFile(entry)),
  ];
  return {
    commit,
    parent,
    tree: await repository.read(before.filter(isFile)),
    links: await repository.read(before.filter(({ kind }) => kind === "link")),
    fix: await repository.diff(parent, commit, fixPaths),
    fixPaths,
    tests: await repository.read(kept.filter(isFile)),
    deletedTests: [...testPaths].filter((path) => !kept.some((entry) => entry.path === path)),
    leftOut: absent.map(({ path, kind }) => ({
      name: path,
      reason: kind,
      explanation: `This ${kind} is not copied into the task.`,
    })),
  };
}

function isFile({ kind }: TreeEntry): boolean {
  return kind === "file" || kind === "executable";
}
