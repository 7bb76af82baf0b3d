import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";

/** How every library is built: ESM, CJS and types for both. */
export const library: Options = {
  entry: ["src/index.ts"],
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
