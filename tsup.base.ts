import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Options } from "tsup";

/** The source of each entry point of the package being built: `./adapter` is `src/adapter/index.ts`. */
function entryPoints(): string[] {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8")) as { exports: object };
  return Object.entries(exports)
    .filter(([, target]) => typeof target === "object")
    .map(([subpath]) => posix.join("src", subpath, "index.ts"));
}

/** How every library is built: ESM, CJS and types for both. */
export const library: Options = {
  entry: entryPoints(),
  format: ["esm", "cjs"],
  target: "es2023",
  // Types take most of a build's time, and nothing that only runs the code needs them.
  dts: process.env.TALLYPROOF_SKIP_TYPES !== "1",
  clean: true,
};

/**
 * The same, with one ESM file for each source file. A user's bundler can then drop a whole module
 * along with the third-party code that only it imports, which it cannot do within one file.
 */
export const modularLibrary: Options = {
  ...library,
  esbuildOptions(options, { format }) {
    if (format !== "esm") return;
    options.entryPoints = readdirSync("src", { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".ts") && !path.endsWith(".test.ts"))
      .map((path) => join("src", path));
    options.bundle = false;
    options.splitting = false;
    options.external = undefined;
  },
};
