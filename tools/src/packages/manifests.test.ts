import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listLibraries, listPackages, readManifest, ROOT } from "../repository.js";

const root = readManifest(ROOT);
const manifests = listPackages().map(({ manifest }) => manifest);

test("the root, which a git install gets, depends on exactly what the packages do", () => {
  const needs = ({ dependencies = {} }: typeof root) =>
    Object.entries(dependencies)
      .filter(([name]) => !name.startsWith("@tallyproof/"))
      .map(([name, range]) => `${name}@${range}`);
  expect(needs(root).sort()).toEqual([...new Set(manifests.flatMap(needs))].sort());
});

test("the root uses nothing that only pnpm understands", () => {
  expect(JSON.stringify(root)).not.toMatch(/"(workspace:|catalog:|workspaces")/);
});

test("all have one version", () => {
  expect(manifests.filter(({ version }) => version !== root.version)).toEqual([]);
});

test("every library has the same entry points", () => {
  const entryPoints = listLibraries().map(({ manifest: { main, types, exports } }) =>
    JSON.stringify([main, types, exports?.["."]]),
  );
  expect([...new Set(entryPoints)]).toEqual([expect.stringContaining("./dist/index.d.cts")]);
});

test("the lockfile names no host, so that it installs from any mirror", () => {
  const lines = readFileSync(join(ROOT, "pnpm-lock.yaml"), "utf8").split("\n");
  expect(lines.filter((line) => line.includes("://") && !line.includes("deprecated:"))).toEqual([]);
});
