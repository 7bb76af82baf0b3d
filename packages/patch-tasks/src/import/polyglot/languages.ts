import { posix } from "node:path";
import type { TestReportFormat } from "@tallyproof/grader/test-results";
import { shellWords, type TaskDraft } from "../draft.js";

/** How the exercises of one language are switched on, listed and run. */
export interface Language {
  readonly name: string;
  readonly extensions: readonly string[];
  readonly image: string;
  readonly results: TestReportFormat;
  readonly setup?: TaskDraft["setup"];
  readonly env?: TaskDraft["env"];
  readonly protected?: readonly string[];
  /** A test file's text with its tests switched on. */
  switchOn(source: string): string;
  /** The tests that a file plainly declares. Others, made in a loop or a macro, must pass too. */
  testsIn(source: string): string[];
  testScript(exercise: string, testPaths: readonly string[]): string;
}

function captures(source: string, pattern: RegExp): string[] {
  return [...source.matchAll(pattern)].flatMap((match) => match.groups?.name ?? []);
}

/** Only comments that start a line, which no string literal is likely to imitate. */
function uncommented(source: string): string {
  return source.replace(/^[ \t]*(\/\/.*|\/\*[^]*?\*\/)/gm, "");
}

/** The texts of string literals, but for those whose escapes or `${…}` would need running. */
function literals(texts: readonly string[]): string[] {
  return texts
    .filter((text) => !/\\[^'"`]|\$\{/.test(text))
    .map((text) => text.replaceAll("\\", ""));
}

const python: Language = {
  name: "python",
  extensions: [".py"],
  image: "python:3.12-bookworm",
  results: "junit",
  switchOn: (source) => source,
  testsIn: (source) => captures(source, /^[ \t]+def (?<name>test\w*)\(self/gm),
  testScript: (_, paths) =>
    `python3 /tests/unittest_junit.py /logs/verifier/junit.xml ${shellWords(paths)}`,
};

// The second folder is the one that the local sandbox lends from beside the tasks.
const FIND_JEST = 'PATH="$PWD/node_modules/.bin:$PWD/../../node_modules/.bin:$PATH"';
const NPM_INSTALL = "npm install --no-audit --no-fund --no-package-lock";

const javascript: Language = {
  name: "javascript",
  extensions: [".js", ".mjs", ".cjs"],
  image: "node:22-bookworm",
  results: "jest",
  setup: { image: NPM_INSTALL, local: `${FIND_JEST}; command -v jest || ${NPM_INSTALL}` },
  switchOn: (source) => source.replace(/(?<![\w.$])x(test|it|describe)(?=\s*[(.])/g, "$1"),
  testsIn(source) {
    const call = /^[ \t]*(?:test|it)\(\s*(['"`])(?<name>(?:\\.|(?!\1)[^\\\n])*)\1\s*,/gm;
    return literals(captures(uncommented(source), call));
  },
  testScript: (_, paths) =>
    `${FIND_JEST}\njest --json --outputFile=/logs/verifier/report.json --runTestsByPath ${shellWords(paths)}`,
};

const go: Language = {
  name: "go",
  extensions: [".go"],
  image: "golang:1.23-bookworm",
  results: "go",
  switchOn: (source) => source,
  testsIn: (source) =>
    /^\/\/go:build /m.test(source)
      ? []
      : captures(uncommented(source), /^func (?<name>Test\w*)\(\w+ \*testing\.T\)/gm),
  testScript: () => "go test -json .",
};

const rust: Language = {
  name: "rust",
  extensions: [".rs"],
  image: "rust:1-bookworm",
  results: "cargo",
  setup: { image: "cargo fetch", local: "cargo fetch" },
  switchOn: (source) => source.replace(/#\[ignore\b[^\]]*\]\s*/g, ""),
  testsIn: (source) =>
    captures(uncommented(source), /#\[test\]\s*(?:#\[.*\]\s*)*(?:pub )?fn (?<name>\w+)/g),
  testScript(_, paths) {
    const targets = paths.flatMap((path) => ["--test", posix.basename(path, ".rs")]);
    return `cargo test --offline --no-fail-fast --all-features ${shellWords(targets)}`;
  },
};

// The tests run with no network, so everything that they need is fetched beforehand.
const FETCH_JARS = `echo 'allprojects { tasks.register("fetch") { doLast { configurations.testCompileClasspath.files; configurations.testRuntimeClasspath.files } } }' > "$HOME/fetch.gradle"
gradle --no-daemon --init-script "$HOME/fetch.gradle" fetch`;

const java: Language = {
  name: "java",
  extensions: [".java"],
  image: "gradle:8-jdk21",
  results: "junit",
  setup: { image: FETCH_JARS, local: FETCH_JARS },
  // The image declares Gradle's usual home a volume, and what is built into one may be lost.
  env: { GRADLE_USER_HOME: ".gradle/home" },
  protected: ["/.gradle"],
  // With no display names, the report calls each test by its method.
  switchOn: (source) =>
    source.replace(/@(Disabled|Ignore|DisplayName)\b(\(\s*"(\\.|[^"\\])*"\s*\))?\s*/g, ""),
  testsIn: (source) => captures(uncommented(source), /@Test\b[^{]*?\bvoid (?<name>\w+\(\))/g),
  testScript: () =>
    "rm -rf build\ngradle --no-daemon --offline test\nstatus=$?\ncp build/test-results/test/*.xml /logs/verifier\nexit $status",
};

const cpp: Language = {
  name: "cpp",
  extensions: [".cpp", ".h", ".hpp"],
  image: "gcc:14-bookworm",
  results: "junit",
  setup: {
    image:
      "apt-get update && apt-get install -y --no-install-recommends cmake libboost-date-time-dev",
  },
  switchOn: (source) => source,
  testsIn(source) {
    const text = uncommented(source).replace(/^#if.*BENCHMARK[^]*?^#endif/gm, "");
    // Catch reports a case under its own name only if it checks something outside any section.
    const cases = text
      .split(/^(?=TEST_CASE\b)/m)
      .filter((body) => /\b(REQUIRE|CHECK)/.test(body) && !/\bSECTION\b/.test(body));
    const heading = /^TEST_CASE\(\s*"(?<name>(?:\\.|[^"\\])*)"\s*[,)]/gm;
    return literals(captures(cases.join(""), heading)).map((name) => name.trim());
  },
  testScript: (exercise) =>
    [
      "set -e",
      "rm -rf build",
      "cmake -S . -B build -DEXERCISM_RUN_ALL_TESTS=1",
      `cmake --build build --target ${shellWords([exercise])}`,
      `${shellWords([`build/${exercise}`])} --reporter junit --out /logs/verifier/junit.xml`,
    ].join("\n"),
};

/** The language that a solution file is written in. */
export function languageOf(path: string): Language | undefined {
  const languages = [cpp, go, java, javascript, python, rust];
  return languages.find(({ extensions }) => extensions.includes(posix.extname(path)));
}
