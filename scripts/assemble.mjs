// A git install takes one package, the root. This fills its `dist` with every package's build, so
// that both ways of installing run the same code.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./processes.mjs";

const CODE_OR_TYPES = /\.(c?js|d\.c?ts)$/;
const SCOPE_SIGN_IN_IMPORT = /(?<=\b(?:from|import|require)[ (]["'])@(?=tallyproof\/)/g;

/** The root exports `@tallyproof/core` as `tallyproof/core`, and a package may import itself. */
function renameImports(path) {
  const text = readFileSync(path, "utf8");
  writeFileSync(path, text.replace(SCOPE_SIGN_IN_IMPORT, ""));
}

export function assemble() {
  const dist = join(root, "dist");
  rmSync(dist, { recursive: true, force: true });
  for (const name of readdirSync(join(root, "packages"))) {
    const built = join(root, "packages", name, "dist");
    if (existsSync(built)) cpSync(built, join(dist, name), { recursive: true });
  }
  const manifests = "sandbox-kubernetes/manifests";
  cpSync(join(root, "packages", manifests), join(dist, manifests), { recursive: true });
  for (const path of readdirSync(dist, { recursive: true })) {
    if (CODE_OR_TYPES.test(path)) renameImports(join(dist, path));
  }
  const command = '#!/usr/bin/env node\nimport "./cli/cli.js";\n';
  writeFileSync(join(dist, "cli.js"), command, { mode: 0o755 });
}
