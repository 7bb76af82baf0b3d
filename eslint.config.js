import { builtinModules } from "node:module";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** Which packages each package may import; docs/architecture.md says why. */
const pure = {
  core: [],
  "dataset-generator": ["core"],
  grader: ["core"],
  composite: ["core", "grader"],
  study: ["core", "dataset-generator", "grader", "composite"],
  similarity: ["core"],
  consensus: ["core"],
  incentive: ["core", "consensus"],
  ledger: [
    "core",
    "dataset-generator",
    "grader",
    "composite",
    "study",
    "similarity",
    "consensus",
    "incentive",
  ],
  ditto: ["core", "grader", "composite", "consensus", "incentive"],
};
const purePackages = Object.keys(pure);
const withEffects = {
  sandbox: ["core"],
  "sandbox-docker": ["core", "sandbox"],
  "sandbox-kubernetes": ["core", "sandbox"],
  gateway: ["core"],
  "patch-tasks": [...purePackages, "sandbox", "gateway"],
  runner: [...purePackages, "sandbox", "gateway", "patch-tasks"],
  validator: [...purePackages, "sandbox", "gateway", "patch-tasks", "runner"],
  chain: purePackages,
  service: [...purePackages, "validator", "chain"],
  viewer: purePackages,
};

const tests = ["**/*.test.ts", "**/test/**", "**/fixtures/**"];
const sameBits = "Pure packages give the same bits on every engine";
const nodeModules = {
  regex: `^(node:.*|${builtinModules.join("|")})$`,
  message: "This package runs in a browser too.",
};

function importRule(name, allowed) {
  const patterns = [
    {
      regex: `^@tallyproof/(?!(${allowed.join("|")})(/|$))`,
      message: `${name} may import only: ${allowed.join(", ") || "no other package"}.`,
    },
    { regex: "^\\.\\./(.*/)?(src|dist)/", message: "Import another package by its name." },
    ...(name in pure || name === "viewer" ? [nodeModules] : []),
  ];
  return {
    files: [`packages/${name}/src/**`],
    ignores: tests,
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

const purityRules = {
  files: purePackages.map((name) => `packages/${name}/src/**`),
  ignores: tests,
  rules: {
    "no-restricted-globals": [
      "error",
      ...["Date", "Intl", "performance", "crypto", "process", "fetch", "globalThis"].map(
        (name) => ({ name, message: `${sameBits}: take the value as an argument.` }),
      ),
    ],
    "no-restricted-properties": [
      "error",
      {
        object: "Math",
        allowProperties: "abs min max floor ceil round trunc sign imul sqrt fround clz32".split(
          " ",
        ),
        message: `${sameBits}: use the portable maths and seeded random of core.`,
      },
    ],
    "no-restricted-syntax": [
      "error",
      ...[
        "[operator='**']",
        "[operator='**=']",
        "ImportExpression",
        "MemberExpression[property.name=/^(localeCompare|toLocale)/]",
        "Literal[regex.pattern=/\\\\[pP]\\{/]",
      ].map((selector) => ({ selector, message: `${sameBits}, and this differs between them.` })),
    ],
  },
};

export default defineConfig(
  {
    ignores: [
      "**/dist/**",
      "**/.turbo/**",
      ".engines/**",
      "packages/grader/src/test-results/fixtures/suites/modes/modes-suite.js",
    ],
  },
  js.configs.recommended,
  tseslint.configs.strict,
  // TypeScript knows the globals; the few plain scripts run under Node.
  { rules: { "no-undef": "off" } },
  {
    files: ["{packages,examples}/*/src/**/*.{ts,tsx}", "tools/src/**/*.ts"],
    ignores: tests,
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { project: ["./tsconfig.json"], tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ["packages/viewer/src/**/*.{ts,tsx}"],
    ignores: tests,
    languageOptions: { parserOptions: { project: ["./packages/viewer/tsconfig.sources.json"] } },
  },
  {
    // The Kubernetes client's model classes are plain data.
    files: ["packages/sandbox-kubernetes/src/**"],
    rules: {
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
      "@typescript-eslint/no-misused-spread": "off",
    },
  },
  {
    // Hono's chained routes give back the same instance under another type.
    files: ["packages/service/src/**"],
    rules: { "@typescript-eslint/no-unsafe-class-instance-assignment": "off" },
  },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  Object.entries({ ...pure, ...withEffects }).map(([name, allowed]) => importRule(name, allowed)),
  importRule("cli", [...purePackages, ...Object.keys(withEffects)]),
  purityRules,
);
