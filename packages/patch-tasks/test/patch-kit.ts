import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execFileSync } from "node:child_process";
import type { SourceFile } from "@tallyproof/core";
import { onTestFinished } from "vitest";
import { type PatchTask, taskFromFiles } from "../src/index.js";

export type Tree = Record<string, string | Uint8Array | undefined>;

export function filesOf(tree: Tree): SourceFile[] {
  return Object.entries(tree).flatMap(([path, content]) =>
    content === undefined ? [] : [{ path, bytes: Buffer.from(content) }],
  );
}

/** Writes files into a folder, by default a new one that lasts as long as the test. */
export function writeTree(tree: Tree, folder = temporaryFolder()): string {
  for (const [path, content] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (content === undefined) rmSync(join(folder, path), { force: true });
    else writeFileSync(join(folder, path), content);
  }
  return folder;
}

function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "tallyproof-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs git with none of this machine's settings. */
export function git(folder: string, ...args: string[]): string {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=test", "-c", "user.email="];
  return execFileSync("git", [...identity, ...args], { cwd: folder, env, encoding: "latin1" });
}

/** A repository with one commit for each set of changes. `undefined` deletes a file. */
export function repositoryOf(...commits: Tree[]): string {
  const folder = temporaryFolder();
  git(folder, "init", "-q", "--template=");
  for (const changes of commits) {
    writeTree(changes, folder);
    git(folder, "add", "-A");
    git(folder, "commit", "-qm", "A change");
  }
  return folder;
}

/** A diff that adds a file of whole lines. */
export function adding(path: string, text: string): string {
  const lines = text.trimEnd().split("\n");
  const body = lines.map((line) => `+${line}\n`).join("");
  return `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n${body}`;
}

/** A diff that replaces the first and only line of a file. */
export function replacing(path: string, from: string, to: string): string {
  const added = to.split("\n").map((line) => `+${line}\n`);
  return `--- a/${path}\n+++ b/${path}\n@@ -1 +1,${added.length} @@\n-${from}\n${added.join("")}`;
}

export function expecting(lists: object): string {
  return JSON.stringify({ format: "tallyproof/expected-tests", formatVersion: 1, ...lists });
}

export const DOCKERFILE = "ARG TASK_IMAGE\nFROM $TASK_IMAGE\nWORKDIR /app\nCOPY repo/ ./\n";

/** The patch that solves {@link shellTask}. */
export const SHELL_FIX = replacing("answer.txt", "wrong", "right");

/** The files of a task that needs only a shell, which makes it quick: `answer.txt` must be right. */
export function shellTaskTree(changes: Tree = {}): Tree {
  return {
    "instruction.md": "Make the answer right.",
    "task.toml": '[metadata.tallyproof]\nresults = "tap"',
    "environment/Dockerfile": DOCKERFILE,
    "environment/repo/answer.txt": "wrong\n",
    "tests/test.sh": 'grep -qx right answer.txt || printf "not "; echo "ok 1 - answers"; echo 1..1',
    "tests/expected.json": expecting({ failToPass: ["answers"] }),
    "solution/solve.sh": "echo right > answer.txt",
    ...changes,
  };
}

export function shellTask(changes: Tree = {}, id = "answer"): PatchTask {
  return taskFromFiles(id, filesOf(shellTaskTree(changes)));
}

/** An agent that is one shell script. */
export function shellAgent(script: string, more: Tree = {}): SourceFile[] {
  return filesOf({ "tallyproof.json": '{"command": "sh agent.sh"}', "agent.sh": script, ...more });
}

/** The agent that solves {@link shellTask}. */
export const SOLVER = "echo right > answer.txt; git diff";
