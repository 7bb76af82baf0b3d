import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { run } from "../../test/programs.js";
import { ROOT } from "../repository.js";
import { sourceProgram } from "../source-program.js";

const released: Record<string, { values: string[]; types: string[] }> = JSON.parse(
  readFileSync(new URL("fixtures/release-1-names.json", import.meta.url), "utf8"),
);

/** Imports every name that release 1 exported, and prints how many of the values are defined. */
function programOf(packages: typeof released): string {
  const used: string[] = [];
  const imports = Object.entries(packages).map(([name, { values, types }], index) => {
    used.push(...values.map((value) => `${value}_${index}`));
    const names = [...values, ...types.map((type) => `type ${type}`)];
    const renamed = names.map((each) => `${each} as ${each.replace("type ", "")}_${index}`);
    return `import { ${renamed.join(", ")} } from "@tallyproof/${name}";`;
  });
  const values = `const values: unknown[] = [${used.join(", ")}];`;
  return [
    ...imports,
    values,
    "console.log(values.filter((each) => each !== undefined).length);",
  ].join("\n");
}

const text = programOf(released);

test("a program that imports every name of release 1 compiles, and one with another does not", () => {
  const files = new Map([
    [join(ROOT, "tools/old.ts"), text],
    [join(ROOT, "tools/wrong.ts"), programOf({ core: { values: [], types: ["Gone"] } })],
  ]);
  const program = sourceProgram([], files);
  const codes = [...files.keys()].map((path) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(path))
      .map(({ messageText }) => messageText),
  );
  expect(codes).toEqual([[], [expect.stringContaining("no exported member 'Gone'")]]);
});

test.for([
  ["module", ts.ModuleKind.ESNext],
  ["commonjs", ts.ModuleKind.CommonJS],
] as const)("it runs as %s", async ([type, module]) => {
  const code = ts.transpile(text, { module, target: ts.ScriptTarget.ES2023 });
  const args = [`--input-type=${type}`, "--eval", code];
  const printed = await run(process.execPath, args, { cwd: join(ROOT, "packages/cli") });
  expect(Number(printed)).toBe(Object.values(released).flatMap(({ values }) => values).length);
});
