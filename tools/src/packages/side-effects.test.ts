import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { run } from "../../test/programs.js";
import { listLibraries, ROOT } from "../repository.js";

/** Imports its arguments with writing and spawning forbidden, and prints what they changed. */
const WATCHER = `
const state = () => [
  ...[globalThis, Object.prototype, Array.prototype, String.prototype, process.env]
    .flatMap((holder) => Reflect.ownKeys(holder).map(String)),
  ...process.eventNames().map((name) => String(name) + process.listenerCount(name)),
  ...process.getActiveResourcesInfo().filter((kind) => /Timeout|TCP|Process/.test(kind)),
  String(Math.random),
];
const before = new Set(state());
for (const url of process.argv.slice(1)) await import(url);
console.log(JSON.stringify(state().filter((item) => !before.has(item))));
`;

async function changesFrom(urls: readonly string[]): Promise<string[]> {
  const { allowedNodeEnvironmentFlags: known } = process;
  const permission = known.has("--permission") ? "--permission" : "--experimental-permission";
  const flags = [permission, "--allow-fs-read=*", "--input-type=module", "--eval", WATCHER];
  return JSON.parse(await run(process.execPath, [...flags, ...urls], { cwd: ROOT }));
}

test("each library declares no side effects, and importing it has none", async () => {
  const libraries = listLibraries();
  expect(libraries.filter(({ manifest }) => manifest.sideEffects !== false)).toEqual([]);
  const urls = libraries.map(({ folder }) => pathToFileURL(join(folder, "dist/index.js")).href);
  // Two dependencies keep a registry of their own in a global, which nothing else reads.
  expect((await changesFrom(urls)).filter((name) => !/__zod|signal-exit/.test(name))).toEqual([]);
});

test("a module that sets a global would be noticed", async () => {
  expect(await changesFrom(["data:text/javascript,globalThis.leak=1"])).toEqual(["leak"]);
});
