import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));
const dockerTests = "**/*.docker.test.ts";
const browserTests = "**/*.browser.test.ts";
const neverTests = ["**/node_modules/**", "**/dist/**", "**/fixtures/**"];

export default defineConfig({
  resolve: {
    alias: [{ find: /^@tallyproof\/([a-z-]+)$/, replacement: `${packages}/$1/src/index.ts` }],
  },
  test: {
    setupFiles: ["./vitest.setup.ts"],
    // Generous, because no test asserts a time: this only ends one that hangs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["**/*.test.ts"],
          exclude: [...neverTests, dockerTests, browserTests],
        },
      },
      {
        extends: true,
        test: {
          name: "docker",
          include: [dockerTests],
          exclude: neverTests,
          fileParallelism: false,
        },
      },
      {
        extends: true,
        test: {
          name: "browser",
          include: [browserTests],
          exclude: neverTests,
          fileParallelism: false,
        },
      },
    ],
  },
});
