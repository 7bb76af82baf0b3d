import type { Options } from "tsup";

/** How every library is built: ESM, CJS and types for both. */
export const library: Options = {
  entry: ["src/index.ts"],
  format: ["esm", "cjs"],
  target: "es2023",
  dts: true,
  clean: true,
};
