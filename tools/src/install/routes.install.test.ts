import { mkdirSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { run, scratchFolder } from "../../test/programs.js";
import { listLibraries, listPackages, readManifest, ROOT } from "../repository.js";
import { writeUserProject } from "./user-project.js";

// An install from git may have to build everything.
vi.setConfig({ hookTimeout: 900_000, testTimeout: 900_000 });

const LINTERS = ["publint@0.3.25", "@arethetypeswrong/cli@0.18.5"];
/** The linter of types is slow, and manifests.test.ts holds every library to the same entry points. */
const BUILT_EACH_WAY = ["core", "grader", "incentive", "viewer"];

const scratch = scratchFolder();
const tarballs = join(scratch, "tarballs");
const libraries = listLibraries();
const filesUnder = (folder: string) => readdirSync(folder, { recursive: true }).sort();

/** Installs as a user would, with none of the settings of the script that started the tests. */
async function npmInstall(folder: string, what: readonly string[]): Promise<void> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(TALLYPROOF_|NODE_PATH$|npm_config_user_agent$)/.test(name),
  );
  // The clone that npm makes builds with this checkout's cache, whose keys are hashes of content.
  const common = await run("git", ["rev-parse", "--git-common-dir"], { cwd: ROOT });
  const cache = join(dirname(resolve(ROOT, common.trim())), ".turbo/cache");
  const env = { TURBO_CACHE_DIR: cache, ...Object.fromEntries(inherited) };
  const flags = ["--prefer-offline", "--no-audit", "--no-fund"];
  await run("npm", ["install", ...flags, ...what], { cwd: folder, env });
}

const routes = [
  {
    route: "tarballs",
    scope: "@tallyproof",
    assets: "@tallyproof/cli/dist/assets",
    specifiers: () => readdirSync(tarballs).map((name) => join(tarballs, name)),
  },
  {
    // Git gives the last commit, not the working tree.
    route: "git",
    scope: "tallyproof",
    assets: "tallyproof/dist/cli/assets",
    specifiers: () => [`git+${pathToFileURL(ROOT).href}`],
  },
];

beforeAll(() => run(process.execPath, [join(ROOT, "scripts/run.mjs"), "tarballs", tarballs]));

describe.concurrent.for(routes)("installed from $route", ({ route, scope, assets, specifiers }) => {
  const cwd = join(scratch, `from-${route}`);
  const node = (...args: string[]) => run(process.execPath, args, { cwd, env: {} });
  const command = (...args: string[]) =>
    run(join(cwd, "node_modules/.bin/tallyproof"), args, { cwd, env: { PATH: process.env.PATH } });

  beforeAll(async () => {
    const names = libraries.map(({ name }) => name);
    writeUserProject(cwd, scope, names);
    await npmInstall(cwd, [...specifiers(), "@types/node@20"]);
  });

  test("the command runs the demo round, and verifies it on threads", async () => {
    expect((await command("--version")).trim()).toBe(readManifest(ROOT).version);
    expect(JSON.parse(await command("demo", "--out", "demo", "--json")).status).toBe("closed");
    const audit = JSON.parse(await command("verify", "demo", "--jobs", "2", "--json"));
    expect(audit.verdict).toBe("verified");
  });

  test("npm dropped none of the command's assets", () => {
    const built = filesUnder(join(ROOT, "packages/cli/dist/assets"));
    expect(filesUnder(join(cwd, "node_modules", assets))).toEqual(built);
  });

  test.for(["names.mjs", "names.cjs"])("%s finds every public name", async (script) => {
    const expected = libraries.flatMap(({ name, folder, manifest }) =>
      Object.entries(manifest.exports)
        .filter(([, target]) => typeof target === "object")
        .map(([subpath, target]) => {
          const built = createRequire(import.meta.url)(join(folder, target.require.default));
          return [`${scope}/${name}${subpath.slice(1)}`, Object.keys(built).sort()] as const;
        }),
    );
    const found = await node(script, ...expected.map(([specifier]) => specifier));
    expect(JSON.parse(found)).toEqual(Object.fromEntries(expected));
  });

  test("TypeScript compiles to ESM and CommonJS that score a run and share one core", async () => {
    await node(join(ROOT, "node_modules/typescript/bin/tsc"));
    expect(await node("typed.mjs")).toBe("1 true\n");
    expect(await node("typed.cjs")).toBe("1 true\n");
  });

  test("the JSON Schemas are there", () => {
    const load = createRequire(join(cwd, "package.json"));
    for (const name of readdirSync(join(ROOT, "schemas"))) {
      expect(load(`${scope}/core/schemas/${name}`)).toEqual(load(join(ROOT, "schemas", name)));
    }
  });
});

describe.concurrent("each tarball", () => {
  const cwd = join(scratch, "linters");
  const lint = (name: string, ...args: string[]) => run(join(cwd, "node_modules/.bin", name), args);

  beforeAll(async () => {
    mkdirSync(cwd);
    await npmInstall(cwd, ["--prefix", cwd, ...LINTERS]);
  });

  test.for(listPackages())("of $name is well made", async ({ name, manifest }) => {
    const tarball = join(tarballs, `tallyproof-${name}-${manifest.version}.tgz`);
    await lint("publint", "run", tarball, "--strict");
    if (BUILT_EACH_WAY.includes(name)) await lint("attw", tarball, "--entrypoints", ".");
    const files = (await run("tar", ["-tzf", tarball])).split("\n");
    expect(files).toEqual(expect.arrayContaining(["package/LICENSE", "package/README.md"]));
  });
});
