import { type SourceFile, validate } from "@tallyproof/core";
import type { ExpectedTests, TestReportFormat } from "@tallyproof/grader/test-results";
import { stringify } from "smol-toml";
import * as z from "zod";
import { defaultProtectedPaths, exactPattern, pathMatcher } from "../grade/protected-paths.js";
import { imageNameSchema } from "../task/settings.js";
import {
  EXPECTED_TESTS,
  filesInto,
  HIDDEN_FILES,
  type LeftOut,
  type PatchTask,
  taskFromFiles,
  textFile,
} from "../task/task.js";

export type { LeftOut };

/** What an importer made. Save it with `writeTasks`. */
export interface ImportedTasks {
  readonly tasks: readonly PatchTask[];
  readonly leftOut: readonly LeftOut[];
}

/** The parts of a task, before they are laid out as a Harbor folder. */
export interface TaskDraft {
  readonly id: string;
  readonly statement: string;
  /** Where it came from, for `[metadata]`. */
  readonly origin: Readonly<Record<string, string>>;
  readonly image: string;
  readonly workdir: string;
  /** The work tree. Absent if the image has it. */
  readonly tree?: readonly SourceFile[];
  /** Shell commands that ready the tree: while the image is built, and where there is no image. */
  readonly setup?: { readonly image?: string; readonly local?: string };
  /** Variables of the image. */
  readonly env?: Readonly<Record<string, string>>;
  readonly testScript: string;
  readonly timeoutSeconds: number;
  readonly results: TestReportFormat;
  readonly expected: ExpectedTests;
  readonly hidden: readonly SourceFile[];
  /** More files beside `tests/test.sh`. */
  readonly verifierFiles?: readonly SourceFile[];
  readonly protected?: readonly string[];
  readonly ignored?: readonly string[];
  /** The paths that the reference solution changes, which an agent may then change too. */
  readonly solutionPaths: readonly string[];
  /** The files of `solution/`. */
  readonly solution: readonly SourceFile[];
}

/** The schema of a task's id, which names a folder. */
export function taskIdSchema(): z.ZodType<string> {
  return z.string().regex(/^\w[\w.-]{0,199}$/, "expected letters, digits, dots and dashes");
}

/** Lays a draft out as a Harbor task, checked as a folder on disk would be. */
export function taskFromDraft(draft: TaskDraft): PatchTask {
  validate(z.object({ id: taskIdSchema(), image: imageNameSchema() }), draft, "The task");
  const expected = { format: "tallyproof/expected-tests", formatVersion: 1, ...draft.expected };
  return taskFromFiles(draft.id, [
    textFile("instruction.md", draft.statement),
    textFile("task.toml", configOf(draft)),
    textFile("environment/Dockerfile", dockerfileOf(draft)),
    ...filesInto("environment/repo", draft.tree ?? []),
    textFile("tests/test.sh", script(draft.testScript)),
    textFile(EXPECTED_TESTS, `${JSON.stringify(expected, null, 2)}\n`),
    ...filesInto(HIDDEN_FILES, draft.hidden),
    ...filesInto("tests", draft.verifierFiles ?? []),
    ...filesInto("solution", draft.solution),
  ]);
}

function configOf(draft: TaskDraft): string {
  const { results, setup, tree, timeoutSeconds } = draft;
  const editable = draft.solutionPaths.filter(pathMatcher(defaultProtectedPaths()));
  const tallyproof = {
    results,
    // What the image installed belongs to root, and its tools write beside it.
    user: !tree || setup?.image ? 0 : undefined,
    protected: draft.protected?.length ? draft.protected : undefined,
    editable: editable.length > 0 ? editable.map(exactPattern) : undefined,
    ignored: draft.ignored,
    local: tree ? undefined : false,
    local_setup: setup?.local,
  };
  return stringify({
    version: "1.0",
    agent: { timeout_sec: 1500 },
    verifier: { timeout_sec: timeoutSeconds },
    environment: { build_timeout_sec: 1800 },
    metadata: { ...draft.origin, tallyproof },
  });
}

function dockerfileOf({ image, workdir, tree, setup, env = {} }: TaskDraft): string {
  const lines = [
    tree ? `ARG TASK_IMAGE=${image}\nFROM $TASK_IMAGE` : `FROM ${image}`,
    `WORKDIR ${workdir}`,
    ...Object.entries(env).map(([name, value]) => `ENV ${name}=${value}`),
    tree?.length ? "COPY repo/ ./" : "",
    setup?.image ? `RUN ${JSON.stringify(["bash", "-ec", setup.image])}` : "",
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}

function script(body: string): string {
  return body.startsWith("#!") ? body : `#!/bin/bash\n${body}\n`;
}

/** The `solution/` of a task whose reference is a diff. */
export function patchSolution(patch: Uint8Array): SourceFile[] {
  const solve = script("git apply --whitespace=nowarn /solution/fix.patch");
  return [textFile("solve.sh", solve), { path: "fix.patch", bytes: patch }];
}

/** The `solution/` of a task whose reference is whole files. */
export function filesSolution(files: readonly SourceFile[]): SourceFile[] {
  return [textFile("solve.sh", script("cp -R /solution/files/. .")), ...filesInto("files", files)];
}

/** Words for a shell, each of which stays one word. */
export function shellWords(words: readonly string[]): string {
  const quoted = (word: string): string =>
    /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  return words.map(quoted).join(" ");
}
