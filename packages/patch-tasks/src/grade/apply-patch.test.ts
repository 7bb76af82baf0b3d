import { localSandbox } from "@tallyproof/sandbox";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { adding, filesOf, git, replacing, repositoryOf, type Tree } from "../../test/patch-kit.js";
import { applyPatch, PATCH_FOLDER } from "./apply-patch.js";
import { linkStaysInside, patchText } from "./patch-text.js";
import { protection } from "./protected-paths.js";

const sandbox = localSandbox();
afterAll(() => sandbox.close());

/** Applies a patch to a tree, and gives the tree afterwards with a character for each byte. */
async function apply(before: Tree, patch: string | Uint8Array) {
  const built = await sandbox.build(filesOf(before));
  if (!built.ok) throw new Error(built.fault.message);
  const workspace = await sandbox.open(built.image, { folders: [PATCH_FOLDER] });
  onTestFinished(() => workspace.stop());
  const isProtected = protection({ protected: [], editable: [] }, []);
  const outcome = await applyPatch(workspace, patchText(patch), isProtected);
  const tree: Record<string, string> = {};
  for await (const { path, bytes } of workspace.copyOut("/app")) {
    tree[path] = Buffer.from(bytes).toString("latin1");
  }
  return { ...outcome, tree };
}

function diffOf(before: Tree, changes: Tree): Buffer {
  const diff = git(repositoryOf(before, changes), "diff", "--binary", "-M", "HEAD~1");
  return Buffer.from(diff, "latin1");
}

const linking = (path: string, target: string): string =>
  `diff --git a/${path} b/${path}\nnew file mode 120000\n${adding(path, target)}\\ No newline at end of file\n`;

test("applies new, deleted, renamed and binary files, in any encoding and with spaces", async () => {
  const before = {
    "gone.txt": "x\n",
    "old name.txt": "moved\n",
    "a b/ü.txt": "no end",
    dos: "a\r\n",
  };
  const patch = diffOf(before, {
    "gone.txt": undefined,
    "old name.txt": undefined,
    "new name.txt": "moved\n",
    "a b/ü.txt": "still none",
    dos: "b\r\n",
    empty: "",
    latin: Uint8Array.of(0xe9, 0x0a),
    "z.bin": Uint8Array.of(0, 1, 0xff),
  });
  const tree = {
    "new name.txt": "moved\n",
    "a b/ü.txt": "still none",
    dos: "b\r\n",
    empty: "",
    latin: "\xE9\n",
    "z.bin": "\0\x01\xFF",
  };
  expect(await apply(before, patch)).toEqual({ undone: [], tree });
  // Trimmed, and with every line end turned into CRLF on the way.
  const mangled = patch.toString("latin1").replaceAll("\n", "\r\n").trimEnd();
  expect(await apply(before, Buffer.from(mangled, "latin1"))).toEqual({ undone: [], tree });
});

const change = replacing("f", "a", "b");

test.each<[string, string, string | Uint8Array, string]>([
  ["a byte order mark", "a\n", `\uFEFF${change}`, "b\n"],
  ["UTF-16 from PowerShell", "a\n", Buffer.from(`\uFEFF${change}`, "utf16le"), "b\n"],
  ["CRLF throughout, for a CRLF file", "a\r\n", change.replaceAll("\n", "\r\n"), "b\r\n"],
  ["its CRs lost, for a CRLF file", "a\r\n", change, "b\n"],
])("applies a patch with %s", async (_, before, patch, after) => {
  expect((await apply({ f: before }, patch)).tree).toEqual({ f: after });
});

test.each([
  ["..", adding("../outside", "x")],
  ["an absolute path", adding("x", "x").replace("b/x", "/outside")],
  [".git", adding("sub/.git/config", "x")],
  ["a rename", "diff --git a/f b/../outside\nrename from f\nrename to ../outside\n"],
  ["a link", linking("link", "../outside")],
  ["an absolute link", linking("link", "/outside")],
  ["a path beyond its own link", linking("link", "..") + adding("link/outside", "x")],
  ["a link that climbs out of another", linking("here", ".") + linking("link", "here/..")],
])("refuses a patch that leaves the tree by %s", async (_, patch) => {
  const fault = { owner: "submission", code: "unsafe-patch" };
  expect(await apply({ f: "a\n" }, patch)).toMatchObject({ fault });
});

test("a link may point anywhere inside the tree", () => {
  expect(linkStaysInside("a/b/link", "../../c/d")).toBe(true);
  expect(linkStaysInside("a/b/link", "../../../c")).toBe(false);
  expect(linkStaysInside("link", ".git/config")).toBe(false);
});

test("prose is a bad patch", async () => {
  expect(await apply({ f: "a\n" }, "I fixed it.")).toMatchObject({ fault: { code: "bad-patch" } });
});

test("restores tests that were renamed away, or whose folder became a link", async () => {
  const before = { "tests/a": "one\n", "conftest.py": "two\n", "src/a": "three\n" };
  const removal = diffOf(before, {
    "tests/a": undefined,
    "conftest.py": undefined,
    moved: "two\n",
  });
  const { tree } = await apply(before, removal.toString() + linking("tests", "src"));
  expect(tree).toEqual({ ...before, moved: "two\n" });
});
