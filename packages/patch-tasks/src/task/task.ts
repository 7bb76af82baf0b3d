import { decodeText, encodeText, InputError, type SourceFile } from "@tallyproof/core";
import { type ExpectedTests, expectedTestsFormat } from "@tallyproof/grader/test-results";
import { hashSourceFiles } from "@tallyproof/sandbox";
import { checkSourceFiles } from "@tallyproof/sandbox/adapter";
import { parseTaskSettings, type TaskSettings } from "./settings.js";

/** One problem for a coding agent. Only its statement and its environment reach the agent. */
export interface PatchTask {
  /** The name of its folder. */
  readonly id: string;
  /** The SHA-256 of all its files: any change makes another task. */
  readonly hash: string;
  readonly statement: string;
  readonly settings: TaskSettings;
  /** Absent if the task is graded by its reward alone. */
  readonly expected?: ExpectedTests;
  /** Whether it has `solution/solve.sh`. */
  readonly hasReference: boolean;
  /** Where it was read from. */
  readonly folder?: string;
  /** Reads its files, by their paths in the task's folder. A large pool is not held in memory. */
  readonly files: () => Promise<readonly SourceFile[]>;
}

/** Something that was not taken, and why. */
export interface LeftOut {
  readonly name: string;
  readonly reason: string;
  readonly explanation: string;
}

/** Says that `name` is left out because of an error in its files. Any other error is thrown. */
export function leftOutFor(name: string, error: unknown): LeftOut {
  if (!(error instanceof InputError)) throw error;
  const reason = error.code.toLowerCase().replaceAll("_", "-");
  return { name, reason, explanation: error.message };
}

export const EXPECTED_TESTS = "tests/expected.json";
/** What is under this folder is laid over the work tree before the tests run. */
export const HIDDEN_FILES = "tests/files";

// Opening comments that mark a benchmark's text for training filters. Harbor shows them to no agent.
const CANARY = /^(?:[ \t]*(?:<!--.*canary.*-->|#.*canary.*)[ \t]*\r?\n)+(?:[ \t]*\r?\n)*/i;

/**
 * Makes a task from the files of a Harbor folder. `source` names that folder in errors.
 *
 * @throws {@link InputError} `INVALID_TASK`, `UNSUPPORTED_TASK`, or as a file of the wrong shape does.
 */
export function taskFromFiles(id: string, files: readonly SourceFile[], source = id): PatchTask {
  checkSourceFiles(files, source);
  const find = (path: string): Uint8Array | undefined =>
    files.find((file) => file.path === path)?.bytes;
  function need(path: string, purpose: string): Uint8Array {
    const bytes = find(path);
    if (bytes) return bytes;
    throw new InputError("INVALID_TASK", `${source} has no ${path}. Add one: ${purpose}.`);
  }

  const config = need("task.toml", "it holds the time limits, and may be empty");
  const settings = parseTaskSettings(
    config,
    source,
    files.map(({ path }) => path),
  );
  const statement = need("instruction.md", "it is what the agent is told");
  need("tests/test.sh", "it runs the hidden tests");
  if (settings.image === undefined) need("environment/Dockerfile", "it sets up the work tree");
  if (settings.results) need(EXPECTED_TESTS, "it lists the tests that must pass");
  const expected = find(EXPECTED_TESTS);
  return {
    id,
    hash: hashSourceFiles(files),
    statement: decodeText(statement, { source: `${source}/instruction.md` }).replace(CANARY, ""),
    settings: find("environment/Dockerfile") ? settings : { ...settings, runsLocally: false },
    expected: expected && expectedTestsFormat.parse(expected, `${source}/${EXPECTED_TESTS}`),
    hasReference: find("solution/solve.sh") !== undefined,
    files: () => Promise.resolve(files),
  };
}

/** The files under a folder, by their paths from it. */
export function filesUnder(folder: string, files: readonly SourceFile[]): SourceFile[] {
  return files
    .filter(({ path }) => path.startsWith(`${folder}/`))
    .map((file) => ({ ...file, path: file.path.slice(folder.length + 1) }));
}

/** The same files, moved into a folder. */
export function filesInto(folder: string, files: readonly SourceFile[]): SourceFile[] {
  return files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
}

export function textFile(path: string, text: string): SourceFile {
  return { path, bytes: encodeText(text), executable: path.endsWith(".sh") };
}
