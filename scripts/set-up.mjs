// Installs and builds. When no file has changed since the last time, it starts no program at all.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pnpm, root, underPnpm } from "./processes.mjs";

/** How much to do. Each level includes those before it. */
const LEVELS = ["dependencies", "command", "code", "types"];
const STAMP = join(root, "node_modules/.cache/set-up.json");
const BUILT_FROM = /^(packages|examples|tools|schemas|.*\.(json|yaml|ts))$/;
const OUTPUT = /^dist$|\.generated\./;
const NEVER_BUILT = /^(node_modules|\.turbo|__pycache__)$|\.test\.ts$/;

function* walk(path, isOutput) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) yield { isOutput, line: `${path} ${stats.size} ${stats.mtimeMs}\n` };
  if (!stats?.isDirectory()) return;
  for (const name of readdirSync(path)) {
    if (!NEVER_BUILT.test(name)) yield* walk(join(path, name), isOutput || OUTPUT.test(name));
  }
}

/** Digests of the names, sizes and times of all sources, and of all that was built from them. */
function fingerprint() {
  const sources = createHash("sha256");
  const outputs = createHash("sha256");
  for (const name of readdirSync(root).filter((entry) => BUILT_FROM.test(entry))) {
    for (const { isOutput, line } of walk(join(root, name), false)) {
      (isOutput ? outputs : sources).update(line);
    }
  }
  return { sources: sources.digest("hex"), outputs: outputs.digest("hex") };
}

function readStamp() {
  try {
    return JSON.parse(readFileSync(STAMP, "utf8"));
  } catch {
    return {};
  }
}

function build(level) {
  const turbo = ["exec", "turbo", "run", "build", "--output-logs=errors-only"];
  if (level === "command") turbo.push("--filter=@tallyproof/cli...");
  if (level !== "types") return pnpm(turbo, { TALLYPROOF_SKIP_TYPES: "1" });
  // This build is the one that is packed, and turbo restores its cache over whatever is there.
  for (const name of readdirSync(join(root, "packages"))) {
    rmSync(join(root, "packages", name, "dist"), { recursive: true, force: true });
  }
  pnpm(turbo, { TALLYPROOF_SKIP_TYPES: undefined });
}

/** Brings the checkout up to one of {@link LEVELS}. */
export function setUp(level) {
  // For scripts that run side by side on one finished build, which none of them may touch.
  if (process.env.TALLYPROOF_SKIP_SET_UP === "1") return;
  const { sources, outputs } = fingerprint();
  const last = readStamp();
  const unchanged = last.sources === sources && last.outputs === outputs;
  if (unchanged && LEVELS.indexOf(last.level) >= LEVELS.indexOf(level)) return;

  if (!underPnpm) pnpm(["install", "--frozen-lockfile", "--ignore-scripts", "--prod=false"]);
  if (level !== "dependencies") build(level);
  mkdirSync(dirname(STAMP), { recursive: true });
  // The sources as they were before, so that an edit made during the build is seen next time.
  writeFileSync(STAMP, JSON.stringify({ level, sources, outputs: fingerprint().outputs }));
}
