// The root scripts. Each installs and builds what it needs, so Node and npm are all it takes.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const underPnpm = process.env.npm_config_user_agent?.startsWith("pnpm/") ?? false;
const [task, ...args] = process.argv.slice(2);

function run(command, commandArgs, options = {}) {
  const { status, error } = spawnSync(command, commandArgs, {
    cwd: root,
    stdio: "inherit",
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
    ...options,
  });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 3);
}

/** Set-up speaks on stderr, so that `npm start -s -- ARGS --json` pipes cleanly. */
function pnpm(...pnpmArgs) {
  const options = { stdio: ["ignore", 2, 2], shell: process.platform === "win32" };
  if (underPnpm) run("pnpm", pnpmArgs, options);
  else
    run("npm", ["exec", "--yes", "--prefer-offline", "--", packageManager, ...pnpmArgs], options);
}

function setUp(...turboArgs) {
  if (!underPnpm) pnpm("install", "--frozen-lockfile");
  pnpm("exec", "turbo", "run", ...turboArgs, "--output-logs=errors-only");
}

/** Paths in the arguments are relative to where the user typed the command. */
function runBuilt(script, scriptArgs) {
  run(process.execPath, [join(root, script), ...scriptArgs], { cwd: process.env.INIT_CWD ?? root });
}

function vitest(project) {
  run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", "--project", project, ...args]);
}

const tasks = {
  build: () => setUp("build"),
  start() {
    setUp("build");
    const namesCommand = args.some((arg) => arg !== "--json");
    runBuilt("packages/cli/bin/tallyproof.js", namesCommand ? args : ["demo", ...args]);
  },
  test() {
    setUp("build");
    vitest("unit");
  },
  "test:docker"() {
    setUp("build");
    vitest("docker");
  },
  check() {
    setUp("build", "typecheck");
    pnpm("exec", "eslint", "--max-warnings", "0", ".");
    pnpm("exec", "prettier", "--check", "--log-level", "warn", ".");
  },
  conformance() {
    setUp("build");
    runBuilt("tools/dist/conformance/main.js", args);
  },
  bench() {
    setUp("build");
    runBuilt("tools/dist/bench/main.js", args);
  },
};

if (!Object.hasOwn(tasks, task)) {
  console.error(`Unknown task "${task}". Choose from: ${Object.keys(tasks).join(", ")}.`);
  process.exit(2);
}
tasks[task]();
