import { posix } from "node:path";
import { decodeText, type SourceFile } from "@tallyproof/core";
import type { TestReportFormat } from "@tallyproof/grader/test-results";
import { shellWords } from "../draft.js";

/** How a repository's tests are run. */
export interface Toolchain {
  readonly image: string;
  /** Installs what the tests need, while the image is built. */
  readonly install?: string;
  readonly testCommand: string;
  readonly results: TestReportFormat;
}

type Tree = ReadonlyMap<string, SourceFile>;

const JUNIT = "/logs/verifier/junit.xml";
const PYTHON_TEST = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;
const NODE_TEST =
  /([._-](test|spec)|(^|\/)(test|tests|__tests__)\/[^/]*|(^|\/)test)\.[cm]?[jt]sx?$/;

/**
 * Guesses the runner from the tests that a commit changes. It runs them and the other test files
 * in their folders, which finds the likeliest regressions without the cost of the whole suite.
 */
export function detectToolchain(
  tree: Tree,
  changedTests: readonly string[],
): Toolchain | undefined {
  const foldersOf = (kind: RegExp): Set<string> =>
    new Set(changedTests.filter((path) => kind.test(path)).map((path) => posix.dirname(path)));
  function neighbours(kind: RegExp): string[] {
    const folders = foldersOf(kind);
    return [...tree.keys()].filter((path) => kind.test(path) && folders.has(posix.dirname(path)));
  }

  const [python, node] = [neighbours(PYTHON_TEST), neighbours(NODE_TEST)];
  if (python.length > 0) return pythonToolchain(tree, python);
  if (node.length > 0) return nodeToolchain(tree, node);
  const packages = [...foldersOf(/_test\.go$/)].map((folder) => `./${folder}`);
  if (packages.length > 0) {
    const testCommand = `go test -json ${shellWords(packages)}`;
    return { image: "golang:1-bookworm", install: "go mod download", testCommand, results: "go" };
  }
  if (foldersOf(/\.rs$/).size === 0) return undefined;
  const testCommand = "cargo test --offline --no-fail-fast --workspace --tests";
  return { image: "rust:1-bookworm", install: "cargo fetch", testCommand, results: "cargo" };
}

function textAt(tree: Tree, path: string): string {
  return decodeText(tree.get(path)?.bytes ?? "", { lossy: true });
}

/** So that no name is read as an option. */
function asArguments(paths: readonly string[]): string {
  return shellWords(paths.map((path) => (path.startsWith("-") ? `./${path}` : path)));
}

function pythonToolchain(tree: Tree, tests: readonly string[]): Toolchain {
  const needsPytest = tests
    .map((path) => textAt(tree, path))
    .some((source) => !source.includes("unittest") || /pytest|^def test/m.test(source));
  const packages = [
    needsPytest && "pytest",
    tree.has("requirements.txt") && "-r requirements.txt",
    (tree.has("pyproject.toml") || tree.has("setup.py")) && "-e .",
  ].filter(Boolean);
  const runner = needsPytest
    ? `-m pytest --continue-on-collection-errors --junitxml=${JUNIT}`
    : `/tests/unittest_junit.py ${JUNIT}`;
  return {
    image: "python:3.12-bookworm",
    install: packages.length > 0 ? `python3 -m pip install ${packages.join(" ")}` : undefined,
    testCommand: `PYTHONPATH="$PWD/src" python3 ${runner} ${asArguments(tests)}`,
    results: "junit",
  };
}

function nodeToolchain(tree: Tree, tests: readonly string[]): Toolchain {
  const manifest = textAt(tree, "package.json");
  const base = { image: "node:22-bookworm", install: nodeInstall(tree, manifest) };
  const runs = (command: string, results: TestReportFormat): Toolchain => ({
    ...base,
    testCommand: `${command} ${asArguments(tests)}`,
    results,
  });
  const report = "--outputFile=/logs/verifier/report.json";
  const uses = (name: string): boolean => new RegExp(`"${name}"\\s*:`).test(manifest);
  if (uses("vitest")) return runs(`node_modules/.bin/vitest run --reporter=json ${report}`, "jest");
  if (uses("jest")) return runs(`node_modules/.bin/jest --json ${report} --runTestsByPath`, "jest");
  return runs(`node --test --test-reporter=junit --test-reporter-destination=${JUNIT}`, "junit");
}

function nodeInstall(tree: Tree, manifest: string): string | undefined {
  if (tree.has("pnpm-lock.yaml")) return "corepack pnpm install --frozen-lockfile";
  if (tree.has("yarn.lock")) return "corepack yarn install";
  if (tree.has("package-lock.json")) return "npm ci";
  return /"(devD|d)ependencies"/.test(manifest) ? "npm install --no-package-lock" : undefined;
}
