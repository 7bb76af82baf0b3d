import { mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { sha256 } from "@tallyproof/core";
import { type Header, pack } from "tar-stream";
import { expect, onTestFinished, test } from "vitest";
import { filesOf } from "../conformance/kit.js";
import { hashSourceFiles, readSubmission } from "./read-submission.js";

type Texts = Record<string, string>;
type Item = Partial<Header> & { name: string; text?: string };

function folderOf(texts: Texts) {
  const root = mkdtempSync(join(tmpdir(), "submission-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: path.endsWith(".sh") ? 0o755 : 0o644 });
  }
  return root;
}

function tarOf(items: Item[]) {
  const writer = pack();
  for (const { text = "", ...header } of items) {
    writer.entry({ mode: header.name.endsWith(".sh") ? 0o755 : 0o644, ...header }, text);
  }
  writer.finalize();
  return buffer(writer);
}

function save(bytes: Uint8Array) {
  const path = join(folderOf({}), "agent.tar.gz");
  writeFileSync(path, bytes);
  return path;
}

const archiveOf = async (items: Item[]) => save(gzipSync(await tarOf(items)));
const itemsOf = (texts: Texts, prefix = "") =>
  Object.entries(texts).map(([name, text]) => ({ name: prefix + name, text }));
const pathsIn = async (path: string) => (await readSubmission(path)).files.map((file) => file.path);

const agent = {
  "src/é.js": "1",
  "src-notes": "",
  Dockerfile: "FROM x",
  "run.sh": "true",
  ".dockerignore": "*.log",
  "debug.log": "noise",
  ".git/HEAD": "ref",
  "node_modules/a/index.js": "2",
};

test("a folder gives sorted files, and lists what it left out", async () => {
  const { files, skipped } = await readSubmission(folderOf(agent));
  expect(files.map(({ path, executable }) => [path, executable])).toEqual([
    [".dockerignore", false],
    ["Dockerfile", false],
    ["run.sh", true],
    ["src-notes", false],
    ["src/é.js", false],
  ]);
  expect(skipped).toEqual([
    { path: ".git", reason: "never-source" },
    { path: "debug.log", reason: "dockerignore" },
    { path: "node_modules", reason: "never-source" },
  ]);
});

test.each([
  ["from inside", [{ name: "./", type: "directory" }, ...itemsOf(agent, "./")]],
  ["by name, in another order", itemsOf(agent).reverse()],
  ["from outside", itemsOf(agent, "my-agent/")],
  ["on macOS", [{ name: "._a" }, { name: "a/._run.sh" }, ...itemsOf(agent, "a/")]],
] as [string, Item[]][])("an archive packed %s has its folder's hash", async (_, items) => {
  const { hash } = await readSubmission(folderOf(agent));
  expect((await readSubmission(await archiveOf(items))).hash).toBe(hash);
});

test("the hash is that of the canonical list of files", () => {
  const list = `[{"executable":false,"path":"a","sha256":"${sha256("1")}"}]`;
  expect(hashSourceFiles(filesOf({ a: "1" }))).toBe(sha256(list));
});

test("a lone folder of sources is not taken for a wrapper", async () => {
  expect(await pathsIn(await archiveOf([{ name: "src/a.js" }]))).toEqual(["src/a.js"]);
});

test("a single file is a submission of one", async () => {
  expect(await pathsIn(join(folderOf({ "bot.py": "" }), "bot.py"))).toEqual(["bot.py"]);
});

test("vendored packages can be kept, less their links", async () => {
  const root = folderOf({ ".dockerignore": "!node_modules/a", "node_modules/a/x": "" });
  symlinkSync("a", join(root, "node_modules/.bin"));
  expect(await pathsIn(root)).toEqual([".dockerignore", "node_modules/a/x"]);
});

test.each([
  ["UNSAFE_PATH", 'holds ".."', [{ name: "a/../../b" }]],
  ["UNSAFE_PATH", "is absolute", [{ name: "/b" }]],
  ["UNSAFE_PATH", "backslash", [{ name: "..\\b" }]],
  ["UNSAFE_PATH", '"a\\u001b[2J"', [{ name: "a\u001b[2J" }]],
  ["UNSAFE_PATH", "over 255 bytes", [{ name: "é".repeat(128) }]],
  ["DUPLICATE_PATH", '"a" twice', [{ name: "a" }, { name: "./a" }]],
  ["DUPLICATE_PATH", "both a file and a folder", [{ name: "a/b" }, { name: "a" }]],
  ["NOT_A_FILE", 'the link "a"', [{ name: "a", type: "symlink", linkname: "/b" }]],
  ["NOT_A_FILE", "special file", [{ name: "a", type: "fifo" }]],
  ["INVALID_ARCHIVE", "header is too long", [{ name: "a/".repeat(3000) }]],
  ["EMPTY_SUBMISSION", "holds no files", [{ name: "a", type: "directory" }]],
] as [string, string, Item[]][])(
  "an archive is refused with %s: %s",
  async (code, words, items) => {
    await expect(readSubmission(await archiveOf(items))).rejects.toMatchObject({
      name: "InputError",
      code,
      message: expect.stringContaining(words),
    });
  },
);

test("links are read as copies, alike in a folder and its archive", async () => {
  const texts = {
    "lib/run.sh": "true",
    "lib/deep/a": "1",
    "debug.log": "",
    ".dockerignore": "*.log",
  };
  const links = {
    start: "./lib/run.sh",
    vendor: "lib/deep/",
    // The ".." applies to where `vendor` leads.
    "lib/twice": "../vendor/../run.sh",
    "lib/above": "../../agent/lib/run.sh",
    "lib/around": "..",
    broken: "absent",
    hidden: "debug.log",
    self: "self",
  };
  const root = join(folderOf({}), "agent");
  renameSync(folderOf(texts), root);
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  const { files, skipped, hash } = await readSubmission(root);
  expect(files.slice(1).map((file) => [file.path, String(file.bytes), file.executable])).toEqual([
    ["lib/deep/a", "1", false],
    ["lib/run.sh", "true", true],
    ["lib/twice", "true", true],
    ["start", "true", true],
    ["vendor/a", "1", false],
  ]);
  expect(skipped.map(({ path }) => path).join(" ")).toBe(
    "broken debug.log hidden lib/above lib/around self",
  );

  const items = Object.entries(links).map(([name, linkname]) => ({
    name,
    linkname,
    type: "symlink",
  }));
  const archive = await archiveOf([...itemsOf(texts), ...(items as Item[])]);
  expect((await readSubmission(archive)).hash).toBe(hash);
});

test("a hard link in an archive is a copy too", async () => {
  const link = { name: "a/src/b", type: "link", linkname: "a/Dockerfile" } as const;
  const { files } = await readSubmission(
    await archiveOf([{ name: "a/Dockerfile", text: "1" }, link]),
  );
  expect(files.map(({ path, bytes }) => `${path} ${String(bytes)}`)).toEqual([
    "Dockerfile 1",
    "src/b 1",
  ]);
});

test.each([
  ["TOO_MANY_FILES", { name: "30/file" }],
  ["TOO_COMPLEX", { name: "30/link", type: "symlink", linkname: "absent" }],
] as [string, Item][])("links that double each other end in %s", async (code, last) => {
  const links = Array.from({ length: 60 }, (_, n) => ({
    name: `${n >> 1}/${n % 2}`,
    type: "symlink" as const,
    linkname: `../${(n >> 1) + 1}`,
  }));
  const reading = readSubmission(await archiveOf([...links, last]), { maxFiles: 100 });
  await expect(reading).rejects.toMatchObject({ code });
});

test("an absolute link is refused, not followed", async () => {
  const root = folderOf({ a: "" });
  symlinkSync(folderOf({ secret: "" }), join(root, "out"));
  await expect(readSubmission(root)).rejects.toThrow('has the link "out"');
});

test("a damaged archive is refused", async () => {
  const tar = await tarOf([{ name: "a", text: "x".repeat(5000) }]);
  const damaged = [gzipSync(tar).subarray(0, 60), gzipSync(tar.subarray(0, 2048)), tar];
  for (const bytes of [...damaged, gzipSync("x".repeat(600))]) {
    await expect(readSubmission(save(bytes))).rejects.toMatchObject({ code: "INVALID_ARCHIVE" });
  }
});

test("limits are inclusive, and hold for folders and archives alike", async () => {
  const texts = { a: "123", b: "45" };
  for (const path of [folderOf(texts), await archiveOf(itemsOf(texts))]) {
    expect((await readSubmission(path, { maxBytes: 5, maxFiles: 2 })).files).toHaveLength(2);
    await expect(readSubmission(path, { maxBytes: 4 })).rejects.toThrow("limit of 4 bytes");
    await expect(readSubmission(path, { maxFiles: 1 })).rejects.toThrow("limit of 1 files");
  }
});

test("an archive is not unpacked past the limit", async () => {
  const bomb = await archiveOf([{ name: "zeros", text: "\0".repeat(5_000_000) }]);
  await expect(readSubmission(bomb, { maxBytes: 1000, maxFiles: 1 })).rejects.toThrow("unpacks to");
  await expect(readSubmission(bomb, { maxArchiveBytes: 100 })).rejects.toThrow("limit of 100");
});

test("a missing path is bad input", async () => {
  const error = { name: "InputError", code: "BAD_PATH" };
  await expect(readSubmission(join(folderOf({}), "absent"))).rejects.toMatchObject(error);
});
