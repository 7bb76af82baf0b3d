import { existsSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { decodeText, InputError } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import type { TestReport, TestReportFormat } from "@tallyproof/grader/test-results";
import { patchText } from "../../grade/patch-text.js";
import { runTests, type TestRun } from "../../grade/run-tests.js";
import type { PatchTask } from "../../task/task.js";
import { lastLines, type TaskOptions } from "../../task/workspace.js";
import {
  type ImportedTasks,
  patchSolution,
  shellWords,
  type TaskDraft,
  taskFromDraft,
} from "../draft.js";
import { openRepository } from "./repository.js";
import { sortTests } from "./sort-tests.js";
import { type SplitCommit, splitCommit } from "./split-commit.js";
import { detectToolchain, type Toolchain } from "./toolchain.js";

/** Options of {@link importCommit}. */
export interface CommitOptions extends TaskOptions {
  /** A folder of a local git repository. */
  readonly repository: string;
  /** The commit that holds the fix and its tests. */
  readonly commit: string;
  /** The text. The commit's own message would give the fix away. */
  readonly statement: string;
  /** Default: the repository's name and the commit's short id. */
  readonly id?: string;
  /** How to run the tests. Default: guessed from the test files. */
  readonly tests?: { readonly command: string; readonly results: TestReportFormat };
  /** Patterns, as in `.gitignore`, of test files that the usual names miss. */
  readonly testPaths?: readonly string[];
  /** The base image. Default: the language's own. */
  readonly image?: string;
  /** A shell command that installs what the tests need. Default: guessed from the repository. */
  readonly setup?: string;
  /** How often the tests run before the fix, and after it, to find flaky ones. Default 3. */
  readonly runs?: number;
  readonly onProgress?: (progress: { done: number; total: number }) => void;
}

const FALLBACK_IMAGE = "buildpack-deps:bookworm";

/**
 * Makes a task of a fix in a local git repository. It runs the commit's tests in the sandbox with
 * and without the fix, and requires those that the fix makes or keeps passing in every run.
 *
 * @throws {@link InputError} `NO_FAILING_TEST`, `TESTS_DO_NOT_RUN`, `UNKNOWN_RUNNER`, or for a
 *   commit that is not a fix with tests.
 */
export async function importCommit(options: CommitOptions): Promise<ImportedTasks> {
  const runs = checkNumber("runs", options.runs ?? 3, { min: 1, max: 100, integer: true });
  if (options.statement.trim() === "") {
    throw new InputError("EMPTY_INPUT", "The issue's text is empty. Say what is wrong.");
  }
  const repository = await openRepository(options.repository);
  const split = await splitCommit(repository, options.commit, options.testPaths ?? []);
  const draft = draftOf(split, repository.root, options);
  const trial = taskFromDraft(draft);

  const before: TestReport[] = [];
  const after: TestReport[] = [];
  for (let run = 1; run <= runs; run++) {
    after.push(reportAfterFix(trial, await runTests(trial, patchText(split.fix), options)));
    // Without the fix the tests may well hang or crash, and then none has passed.
    const untouched = await runTests(trial, undefined, options);
    before.push(untouched.fault ? { tests: [] } : untouched.results.report);
    options.onProgress?.({ done: run, total: runs });
  }
  const { failToPass, passToPass, leftOut } = sortTests(before, after);
  if (failToPass.length === 0) {
    const counts = `${passToPass.length} passed without it too, and ${leftOut.length} were flaky or never passed`;
    const message = `No test of ${trial.id} always fails before the fix and passes after it: ${counts}.`;
    throw new InputError("NO_FAILING_TEST", `${message} Pass a fix whose tests show the bug.`);
  }
  const task = taskFromDraft({ ...draft, expected: { failToPass, passToPass, mayFail: [] } });
  return { tasks: [task], leftOut: [...split.leftOut, ...leftOut] };
}

function reportAfterFix(task: PatchTask, run: TestRun): TestReport {
  if (!run.fault && !run.results.report.defect && run.verdict.score > 0) return run.results.report;
  const why = run.fault ? run.fault.message : run.verdict.explanation;
  const mend = "Check the test command, the set-up and the image.";
  const message = `No test of ${task.id} passes even with the fix. ${why} ${mend}`;
  throw new InputError("TESTS_DO_NOT_RUN", `${message}\n${lastLines(run.log)}`.trim());
}

function draftOf(split: SplitCommit, root: string, options: CommitOptions): TaskDraft {
  const { commit, parent, deletedTests } = split;
  const { image, install, testCommand, results } = toolchainOf(split, options);
  const links = split.links.map(({ path, bytes }) => linkCommand(decodeText(bytes), path));
  const local = options.setup === undefined ? lendDependencies(split, root) : [options.setup];
  const removal = deletedTests.length > 0 ? [`rm -f -- ${shellWords(deletedTests)}`] : [];
  const name = basename(root).replace(/\W+/g, "-").replace(/^-/, "");
  return {
    id: options.id ?? `${name || "commit"}-${commit.slice(0, 8)}`,
    statement: options.statement,
    origin: { source: "commit", commit, base_commit: parent },
    image: options.image ?? image,
    workdir: "/app",
    tree: split.tree,
    setup: {
      image: joined([...links, options.setup ?? install]),
      local: joined([...links, ...local]),
    },
    testScript: [...removal, testCommand].join("\n"),
    timeoutSeconds: 900,
    results,
    // Until the lists are known.
    expected: { othersMustPass: true },
    hidden: split.tests,
    protected: options.testPaths,
    solutionPaths: split.fixPaths,
    solution: patchSolution(split.fix),
  };
}

function toolchainOf(
  { tree, tests, deletedTests }: SplitCommit,
  options: CommitOptions,
): Toolchain {
  const files = new Map([...tree, ...tests].map((file) => [file.path, file]));
  for (const path of deletedTests) files.delete(path);
  const testPaths = tests.map(({ path }) => path);
  const detected = detectToolchain(files, testPaths);
  if (options.tests) {
    const { command, results } = options.tests;
    return { image: FALLBACK_IMAGE, ...detected, testCommand: command, results };
  }
  if (detected) return detected;
  const problem = `There is no telling how to run ${testPaths.slice(0, 3).join(", ")}`;
  throw new InputError(
    "UNKNOWN_RUNNER",
    `${problem}. Pass a test command and its results' format.`,
  );
}

/** A task's folder holds plain files only, so links are made when it is set up. */
function linkCommand(target: string, path: string): string {
  const folder = shellWords([posix.dirname(path)]);
  return `mkdir -p -- ${folder} && ln -s -- ${shellWords([target, path])}`;
}

/** With no image to install into, the tests borrow what the checkout has installed. */
function lendDependencies({ tree }: SplitCommit, root: string): string[] {
  const paths = tree.map(({ path }) => path);
  return paths
    .filter((path) => posix.basename(path) === "package.json")
    .map((path) => posix.join(posix.dirname(path), "node_modules"))
    .filter((folder) => existsSync(join(root, folder)))
    .filter((folder) => !paths.some((path) => path.startsWith(`${folder}/`)))
    .map((folder) => linkCommand(join(root, folder), folder));
}

function joined(commands: readonly (string | undefined)[]): string | undefined {
  return commands.filter(Boolean).join("\n") || undefined;
}
