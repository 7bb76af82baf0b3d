import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { functions } from "../../../similarity/test/programs.js";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { similarityCommand } from "./similarity.js";

const code = (seed: string, prefix?: string) => functions(seed, 10, prefix).join("");

/** Writes the files, and runs the command with each argument but the flags inside their folder. */
function workspace(files: Record<string, string | Uint8Array>) {
  const folder = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return (line: string) =>
    runCommand(similarityCommand, [
      "similarity",
      ...line.split(" ").map((arg) => (arg.startsWith("--") ? arg : join(folder, arg))),
    ]);
}

test("a renamed copy exits 1, with its regions side by side", async () => {
  const run = workspace({ "a.py": code("x"), "b/src/b.py": code("x", "w") });
  const { code: exit, stdout } = await run("a.py b");
  expect(exit).toBe(1);
  expect(stdout).toContain("too similar: above 0.7");
  expect(stdout).toMatch(/a\.py:1-100 +│ src\/b\.py:1-100\n +1 {2}def v_0.*│ +1 {2}def w_0/);
});

test("a copy behind a loader is shown decoded, and ciphertext is named", async () => {
  const run = workspace({
    "a.py": code("x"),
    "b/run.py": `exec(load("${gzipSync(code("x", "w")).toString("base64")}"))`,
    "b/extra.bin": gzipSync(code("y")).reverse(),
  });
  const { code: exit, stdout } = await run("a.py b");
  expect(exit).toBe(1);
  expect(stdout).toMatch(/│ run\.py!base64!gzip:1-100\n.*│ +1 {2}def w_0/);
  expect(stdout).toMatch(/Unread in B .* most in extra\.bin/);
  const { algorithmVersion, verdict } = (await run("a.py b --algorithm=1 --json")).json();
  expect([algorithmVersion, verdict]).toEqual([1, "too-little-evidence"]);
});

test("every starter revision is subtracted", async () => {
  const kits = code("old") + code("new");
  const run = workspace({
    "old/kit.py": code("old"),
    "new/kit.py": code("new"),
    "a.py": kits + code("a"),
    "b.py": kits + code("b"),
  });
  expect((await run("a.py b.py")).code).toBe(1);
  const result = await run("a.py b.py --starter old --starter new --json");
  expect([result.code, result.json().verdict]).toEqual([0, "distinct"]);
});

test("a bundled library counts until it is named, and the command says so", async () => {
  const library = functions("library", 90).join("");
  const run = workspace({
    "lib.py": library,
    "a/vendor/lib.py": library,
    "a/main.py": code("a"),
    "b/third_party.py": library,
    "b/main.py": code("b"),
  });
  expect((await run("a b")).stdout).toContain("name it with --starter or --library");
  const { code: exit, stdout } = await run("a b --library lib.py");
  expect(exit).toBe(0);
  expect(stdout).toMatch(/Left out of B +1 library/);
});

test("a pool lists the closest first, and skips what it cannot read", async () => {
  const run = workspace({
    "pool/mine.py": code("x"),
    "pool/a/main.py": code("a"),
    "pool/b/main.py": code("x", "w"),
    "pool/broken.tar.gz": gzipSync("x".repeat(9999)).subarray(0, 20),
  });
  expect((await run("pool/mine.py --pool pool --json")).json()).toMatchObject({
    score: 1,
    matches: [{ verdict: "too-similar" }, { verdict: "distinct" }],
    skipped: [{ reason: "INVALID_ARCHIVE" }],
  });
  expect((await run("pool/mine.py --pool pool")).stdout).toContain("Compared with 2 submissions");
});

test("an empty file is too little evidence, and one submission is not enough", async () => {
  const run = workspace({ "a.py": "", "b.py": code("b") });
  expect((await run("a.py b.py")).stdout).toContain("A has next to no code");
  expect(await run("a.py")).toMatchObject({ code: 2, stderr: expect.stringContaining("--pool") });
});
