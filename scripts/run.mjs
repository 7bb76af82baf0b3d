// The root scripts. Each installs and builds what it needs, so Node and npm are all it takes.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { assemble } from "./assemble.mjs";
import { pnpm, root, run, underPnpm } from "./processes.mjs";
import { setUp } from "./set-up.mjs";

const EACH_BUILT_PACKAGE = ["--filter", "./packages/*", "--config.ignore-scripts=true"];

const [task, ...args] = process.argv.slice(2);
/** Paths in the arguments are relative to where the user typed the command. */
const typedIn = process.env.INIT_CWD ?? root;

function runBuilt(level, script, scriptArgs = args) {
  setUp(level);
  run(process.execPath, [join(root, script), ...scriptArgs], { cwd: typedIn });
}

function vitest(level, project, vitestArgs = args) {
  setUp(level);
  const command = ["node_modules/vitest/vitest.mjs", "run", "--project", project];
  run(process.execPath, [...command, ...vitestArgs]);
}

const tasks = {
  start() {
    const namesCommand = args.some((arg) => arg !== "--json");
    runBuilt("command", "packages/cli/bin/tallyproof.js", namesCommand ? args : ["demo", ...args]);
  },
  build: () => setUp("types"),
  check() {
    setUp("types");
    pnpm(["exec", "turbo", "run", "typecheck", "--only", "--output-logs=errors-only"]);
    pnpm(["exec", "eslint", "--max-warnings", "0", "."]);
    pnpm(["exec", "prettier", "--check", "--log-level", "warn", "."]);
  },
  test: () => vitest("code", "unit"),
  "test:slow": () => vitest("code", "slow"),
  "test:docker": () => vitest("code", "docker"),
  "test:kubernetes"() {
    setUp("code");
    const command = ["node_modules/vitest/vitest.mjs", "run", "--project", "kubernetes", ...args];
    run(join(root, ".ci/with-cluster"), [process.execPath, ...command]);
  },
  "test:browser": () => vitest("code", "browser"),
  "test:engines": () => vitest("code", "engines"),
  "test:install": () => vitest("types", "install"),
  "test:chain"() {
    const [flag, file, ...rest] = args;
    if (flag !== "--runtime" || file === undefined) {
      console.error("Name a Bittensor runtime: npm run test:chain -- --runtime FILE.wasm");
      process.exit(2);
    }
    process.env.TALLYPROOF_RUNTIME = resolve(typedIn, file);
    vitest("code", "chain", rest);
  },
  "test:model": () => vitest("code", "model"),
  "test:python": () => vitest("code", "python"),
  snapshots: () =>
    vitest("code", "unit", ["--project", "slow", "schemas.test", "api/reference", "--update"]),
  conformance: () => runBuilt("code", "tools/dist/conformance/main.js"),
  bench: () => runBuilt("code", "tools/dist/bench/main.js"),

  tarballs() {
    setUp("types");
    const folder = resolve(typedIn, args[0] ?? "tarballs");
    pnpm([...EACH_BUILT_PACKAGE, "pack", "--pack-destination", folder]);
  },
  prepare() {
    // pnpm calls this at every install, and npm twice for one git install.
    if (underPnpm || process.env._PACOTE_NO_PREPARE_) return;
    setUp("types");
    assemble();
  },
  "release:version"() {
    setUp("dependencies");
    pnpm(["exec", "changeset", "version"]);
    // Changesets sees only the workspace's members, and the root is not one.
    const { version } = JSON.parse(readFileSync(join(root, "packages/cli/package.json"), "utf8"));
    pnpm(["pkg", "set", `version=${version}`]);
  },
  "release:publish"() {
    setUp("types");
    pnpm([...EACH_BUILT_PACKAGE, "publish", "--access", "public", ...args]);
  },
};

if (!Object.hasOwn(tasks, task)) {
  console.error(`Unknown task "${task}". Choose from: ${Object.keys(tasks).join(", ")}.`);
  process.exit(2);
}
tasks[task]();
