import ignore from "ignore";
import type { TaskSettings } from "../task/settings.js";

/** Tests and their data, by the names that the common runners look for. */
export const TEST_PATHS: readonly string[] = [
  "tests/",
  "/test/",
  "**/src/test/",
  "__tests__/",
  "__snapshots__/",
  "testdata/",
  "test_*.py",
  "tests.py",
  "*_test.*",
  "*.test.*",
  "*.spec.*",
  "conftest.py",
];

const PYTHON_RUNNER_PATHS = [
  "pytest.ini",
  ".pytest.ini",
  "pytest.toml",
  ".pytest.toml",
  "tox.ini",
  "setup.cfg",
  "pyproject.toml",
  // Python runs these at start-up, or finds plug-ins through them.
  "sitecustomize*",
  "usercustomize*",
  "*.pth",
  "*.egg-info",
  "*.dist-info",
  ".venv",
  "/venv",
  // Compiled code would stand in for a source file that was restored.
  "__pycache__",
  "*.pyc",
  // `python -m` looks in the work tree before it looks for the runner.
  ...["pytest", "_pytest", "pluggy", "unittest"].flatMap((name) => [`/${name}`, `/${name}.*`]),
];

const NODE_RUNNER_PATHS = [
  "package.json",
  "node_modules",
  ".npmrc",
  "node.config.json",
  "__mocks__",
  ".babelrc*",
  "babel.config.*",
  ".mocharc*",
  "jest.config.*",
  "jest.setup.*",
  "vite.config.*",
  "vitest.*",
];

const BUILD_PATHS = [
  "go.mod",
  "go.work",
  "Cargo.toml",
  "build.rs",
  ".cargo",
  "rust-toolchain*",
  "CMakeLists.txt",
  "*.gradle",
  "*.gradle.kts",
  "gradle.properties",
  "gradlew",
  "/gradle",
  "/buildSrc",
  "pom.xml",
  ".mvn",
  "junit-platform.properties",
  "org.junit.*",
];

/** What no patch may change unless its task says so: patterns as in `.gitignore`. */
export function defaultProtectedPaths(): string[] {
  return [...TEST_PATHS, ...PYTHON_RUNNER_PATHS, ...NODE_RUNNER_PATHS, ...BUILD_PATHS];
}

/** Makes a test of whether a relative path matches patterns written as in `.gitignore`. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules = ignore({ allowRelativePaths: true }).add(patterns);
  return (path) => rules.ignores(path);
}

/** The pattern that matches one path, and whatever is under it. */
export function exactPattern(path: string): string {
  // The library cannot escape a question mark, which as a wildcard still matches itself.
  return `/${path.replace(/[\\*[\]]| $/g, "\\$&")}`;
}

/** Makes a test of whether a patch's change to a path is undone before the tests run. */
export function protection(
  settings: Pick<TaskSettings, "protected" | "editable">,
  hiddenPaths: readonly string[],
): (path: string) => boolean {
  // Python would import a package in place of a hidden module of the same name.
  const packages = hiddenPaths.flatMap((path) => /^(.+)\.py$/.exec(path)?.[1] ?? []);
  const byTask = pathMatcher([
    ...settings.protected,
    ...hiddenPaths.map(exactPattern),
    ...packages.map((name) => exactPattern(`${name}/__init__.py`)),
  ]);
  const byDefault = pathMatcher(defaultProtectedPaths());
  const editable = pathMatcher(settings.editable);
  return (path) => byTask(path) || (byDefault(path) && !editable(path));
}
