import { expect, test } from "vitest";
import { exactPattern, pathMatcher, protection } from "./protected-paths.js";

const byDefault = protection({ protected: [], editable: [] }, []);

test.each([
  "conftest.py",
  "pkg/deep/CONFTEST.PY",
  "src/sitecustomize/__init__.py",
  "hook.dist-info/entry_points.txt",
  "pytest.py",
  "unittest/__main__.py",
  "pkg/__pycache__/a.cpython-311.pyc",
  "package.json",
  "node_modules/jest/index.js",
  "main_test.go",
  ".cargo/config.toml",
  "app/src/test/java/ATest.java",
])("%s is protected", (path) => expect(byDefault(path)).toBe(true));

test.each([
  "django/test/client.py",
  "src/_pytest/main.py",
  "src/test-results/tap.ts",
  "contest.py",
])("%s is source", (path) => expect(byDefault(path)).toBe(false));

test("a task may open a default, but never its own list or a hidden file", () => {
  const isProtected = protection({ protected: ["/ci/"], editable: ["*"] }, ["checks.py"]);
  const paths = ["setup.cfg", "ci/run", "checks.py", "checks/__init__.py"];
  expect(paths.map(isProtected)).toEqual([false, true, true, true]);
});

test.each(["a[1].py", "*.py", "what?", "#a", "!a", "a (b) ", "a+b$"])(
  "the exact pattern of %j matches it alone",
  (path) => {
    const matches = pathMatcher([exactPattern(path)]);
    expect([path, `sub/${path}`, "a1.py"].map(matches)).toEqual([true, false, false]);
  },
);
