import { basename, posix, resolve } from "node:path";
import { decodeText, InputError, parseJson, type SourceFile, validate } from "@tallyproof/core";
import * as z from "zod";
import { pathMatcher, TEST_PATHS } from "../../grade/protected-paths.js";
import { findFolders, readFolder } from "../../task/folders.js";
import { leftOutFor, type PatchTask, textFile } from "../../task/task.js";
import { filesSolution, type ImportedTasks, type LeftOut, taskFromDraft } from "../draft.js";
import { usesOfHiddenNames } from "./hidden-names.js";
import { type Language, languageOf } from "./languages.js";

/** Options of {@link importPolyglot}. */
export interface PolyglotOptions {
  /** Replaces each language's base image. */
  readonly image?: string;
}

interface Exercise {
  readonly name: string;
  readonly files: ReadonlyMap<string, SourceFile>;
  readonly roles: Readonly<Record<"solution" | "test" | "example", readonly string[]>>;
}

const BUILD_OUTPUT = /^(\.git|\.gradle|build|target)$|(^|\/)(node_modules|__pycache__|\.DS_Store)$/;
// Where build tools write files that look like sources.
const BUILD_FOLDERS = [
  "/target/",
  "/build*/",
  "/cmake-build*/",
  "CMakeFiles/",
  "/coverage/",
  "/.*/",
  "/venv/",
];
// Besides the reference, the last two hold worked solutions.
const NOTES = /^\.(meta|docs|approaches|articles)\//;

/**
 * Makes a task of each Exercism exercise at or below a folder, as Aider's polyglot set lays them
 * out. Nothing is run. An exercise that cannot be used is left out with its reason.
 *
 * @throws {@link InputError} `NO_EXERCISES` or `BAD_PATH`.
 */
export async function importPolyglot(
  root: string,
  options: PolyglotOptions = {},
): Promise<ImportedTasks> {
  const folders = await findFolders(root, [".meta"]);
  if (folders.length === 0) {
    const mend = "Pass a folder that holds LANG/exercises/practice/NAME/.meta/config.json";
    throw new InputError("NO_EXERCISES", `${root} holds no exercise. ${mend}.`);
  }
  const tasks = new Map<string, PatchTask>();
  const leftOut: LeftOut[] = [];
  for (const folder of folders) {
    try {
      const task = taskOf(await readExercise(folder), options);
      if (tasks.has(task.id)) throw new InputError("DUPLICATE_ID", `Another is named ${task.id}.`);
      tasks.set(task.id, task);
    } catch (error) {
      leftOut.push(leftOutFor(folder, error));
    }
  }
  return { tasks: [...tasks.values()], leftOut };
}

async function readExercise(folder: string): Promise<Exercise> {
  const all = await readFolder(folder, (path) => BUILD_OUTPUT.test(path));
  const files = new Map(all.map((file) => [file.path, file]));
  const paths = z.array(z.string().transform((path) => posix.normalize(path))).min(1);
  const schema = z.object({ files: z.object({ solution: paths, test: paths, example: paths }) });
  const source = ".meta/config.json";
  const config = validate(schema, parseJson(need(files, source).bytes, source), source);
  return { name: basename(resolve(folder)), files, roles: config.files };
}

function need(files: Exercise["files"], path: string): SourceFile {
  const file = files.get(path);
  if (file) return file;
  throw new InputError("MISSING_FILE", `It has no ${path}.`);
}

function textOf({ path, bytes }: SourceFile): string {
  return decodeText(bytes, { source: path });
}

function taskOf(exercise: Exercise, options: PolyglotOptions): PatchTask {
  const { name, files, roles } = exercise;
  const language = roles.solution.map(languageOf).find((found) => found !== undefined);
  if (!language) {
    const problem = `${roles.solution.join(", ")} is not C++, Go, Java, JavaScript, Python or Rust.`;
    throw new InputError("UNKNOWN_LANGUAGE", problem);
  }
  const tests = roles.test.map((path) =>
    textFile(path, language.switchOn(textOf(need(files, path)))),
  );
  const looksLikeTest = pathMatcher(TEST_PATHS);
  const rest = [...files.values()].filter(
    ({ path }) => !NOTES.test(path) && !roles.test.includes(path) && !roles.example.includes(path),
  );
  const isHidden = ({ path }: SourceFile): boolean =>
    looksLikeTest(path) && !roles.solution.includes(path);
  const reference = referenceOf(exercise);
  const testPaths = roles.test.filter((path) => languageOf(path) === language);
  const code = (some: readonly SourceFile[]): string =>
    some
      .filter(({ path }) => languageOf(path) === language)
      .map(({ bytes }) => decodeText(bytes, { lossy: true }))
      .join("\n");
  const visible = rest.filter((file) => !isHidden(file));
  const hidden = [...tests, ...rest.filter(isHidden).map((file) => switchedOn(file, language))];
  const uses = usesOfHiddenNames({
    stub: code(visible),
    reference: code(reference),
    tests: code(tests),
  });

  return taskFromDraft({
    id: `${language.name}-${name}`,
    statement: statementOf(exercise, uses),
    origin: { source: "polyglot", language: language.name, exercise: name },
    image: options.image ?? language.image,
    // CMake names the program after the folder.
    workdir: `/app/${name}`,
    tree: visible.map((file) => withReferenceCrates(file, files)),
    setup: language.setup,
    env: language.env,
    testScript: language.testScript(name, testPaths),
    timeoutSeconds: 300,
    results: language.results,
    expected: { mustPass: namesIn(tests, language), othersMustPass: true, mayFail: [] },
    hidden,
    protected: language.protected,
    // A compiler's output may have any name, so only new sources belong in a diff.
    ignored: ["*", "!*/", ...language.extensions.map((end) => `!*${end}`), ...BUILD_FOLDERS],
    solutionPaths: reference.map(({ path }) => path),
    solution: filesSolution(reference),
  });
}

/** Some exercises have more test files than their configuration lists. */
function switchedOn(file: SourceFile, language: Language): SourceFile {
  if (languageOf(file.path) !== language) return file;
  const source = Buffer.from(file.bytes).toString("latin1");
  return { ...file, bytes: Buffer.from(language.switchOn(source), "latin1") };
}

function namesIn(tests: readonly SourceFile[], language: Language): string[] {
  return [...new Set(tests.flatMap((file) => language.testsIn(textOf(file))))];
}

/** No crate can be fetched during the tests, so the agent is given those that the reference uses. */
function withReferenceCrates(file: SourceFile, files: Exercise["files"]): SourceFile {
  const manifest = file.path === "Cargo.toml" && files.get(".meta/Cargo-example.toml");
  return manifest ? { ...file, bytes: manifest.bytes } : file;
}

function statementOf({ files, roles }: Exercise, uses: string): string {
  const optional = (path: string): SourceFile[] => (files.has(path) ? [need(files, path)] : []);
  const pages = [
    ...optional(".docs/introduction.md"),
    need(files, ".docs/instructions.md"),
    ...optional(".docs/instructions.append.md"),
  ];
  const sources = roles.solution.filter((path) => languageOf(path) !== undefined);
  const ask = `Write your solution in ${sources.join(" and ")}. Keep the names that are there.`;
  const names = !uses
    ? []
    : [
        "The tests need more names. This is how they use them, with each value blanked out:",
        `\`\`\`\n${uses}\n\`\`\``,
      ];
  return `${[...pages.map((page) => textOf(page).trim()), ask, ...names].join("\n\n")}\n`;
}

/** Each example goes where the solution file of its name, or else of its extension, is. */
function referenceOf({ files, roles }: Exercise): SourceFile[] {
  const javaHelpers = [...files.keys()].filter((path) => path.startsWith(".meta/src/reference/"));
  const examples = [...new Set([...roles.example, ...javaHelpers])];
  const named = (example: string): string | undefined =>
    roles.solution.find((path) => posix.basename(path) === posix.basename(example));
  const free = new Set(roles.solution.filter((path) => !examples.map(named).includes(path)));

  return examples.map((example) => {
    const extension = posix.extname(example);
    // A Java file must keep the name of its class.
    const alike = [...free].find((path) => extension !== ".java" && path.endsWith(extension));
    const beside = posix.join(posix.dirname(roles.solution[0] ?? ""), posix.basename(example));
    const path = named(example) ?? alike ?? beside;
    free.delete(path);
    return { ...need(files, example), path };
  });
}
