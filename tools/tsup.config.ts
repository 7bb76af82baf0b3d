import { defineConfig } from "tsup";

export default defineConfig({
  entry: [
    "src/{bench,conformance}/main.ts",
    "src/{bench/cases,conformance/suites,measure}/*.ts",
    "src/years/{grow,plugin}.ts",
    "!**/*.test.ts",
  ],
  format: "esm",
  target: "es2023",
  clean: true,
  external: ["esbuild"],
});
