import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Prints the names that each module exports, however it was loaded. */
const listNames = (load: string): string => `
const names = {};
for (const name of process.argv.slice(2)) names[name] = Object.keys(${load}(name)).sort();
console.log(JSON.stringify(names));
`;

/** A user's module. It compiles only if the types are there, and are not `any`. */
function typedModule(scope: string, libraries: readonly string[]): string {
  return `
${libraries.map((name, index) => `export * as library${index} from "${scope}/${name}";`).join("\n")}
import { scoreRun } from "${scope}/composite";
import { datasetFormat, InputError } from "${scope}/core";
import { generateDataset } from "${scope}/dataset-generator";
import { perfectResponder, simulateRun } from "${scope}/study";

const dataset = datasetFormat.validate(generateDataset({ seed: "42", size: "small" }));
const composite: number = scoreRun(dataset, simulateRun(dataset, perfectResponder)).composite;
try {
  // @ts-expect-error There is no such size.
  generateDataset({ seed: "42", size: "huge" });
} catch (error) {
  console.log(composite, error instanceof InputError);
}
`;
}

/** Writes an empty npm project with modules that use the libraries as `SCOPE/NAME`. */
export function writeUserProject(
  folder: string,
  scope: string,
  libraries: readonly string[],
): void {
  const compilerOptions = { strict: true, target: "ES2023", module: "Node16", types: ["node"] };
  const files = {
    "package.json": JSON.stringify({ name: "my-subnet", private: true }),
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["typed.mts", "typed.cts"] }),
    "names.mjs": listNames("await import"),
    "names.cjs": listNames("require"),
    "typed.mts": typedModule(scope, libraries),
    "typed.cts": typedModule(scope, libraries),
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}
