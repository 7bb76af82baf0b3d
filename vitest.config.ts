import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));
const neverTests = ["**/node_modules/**", "**/dist/**", "**/fixtures/**", ".engines/**"];

/** Tests that need more than Node, or long, are `*.KIND.test.ts`, run by `npm run test:KIND`. */
const kinds = [
  "slow",
  "docker",
  "kubernetes",
  "browser",
  "engines",
  "install",
  "chain",
  "python",
  "model",
];
const testsOf = (kind: string): string => `**/*.${kind}.test.ts`;
// Loading the packages anew for each file would take a quarter of the time.
const sharing = { isolate: false, maxWorkers: "100%" };

export default defineConfig({
  resolve: {
    alias: [
      {
        find: /^@tallyproof\/([a-z-]+)(\/[a-z-]+)?$/,
        replacement: `${packages}/$1/src$2/index.ts`,
      },
    ],
  },
  test: {
    setupFiles: ["./vitest.setup.ts"],
    // Generous, because no test asserts a time: this only ends one that hangs.
    testTimeout: 480_000,
    hookTimeout: 480_000,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["**/*.test.ts"],
          exclude: [...neverTests, ...kinds.map(testsOf)],
          ...sharing,
        },
      },
      ...kinds.map((name) => ({
        extends: true as const,
        test: {
          name,
          include: [testsOf(name)],
          exclude: neverTests,
          ...(name === "slow" ? sharing : { fileParallelism: false }),
        },
      })),
    ],
  },
});
