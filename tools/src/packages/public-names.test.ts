import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { listLibraries } from "../repository.js";
import { sourceProgram } from "../source-program.js";

const libraries = listLibraries().map((each) => ({
  ...each,
  entry: join(each.folder, "src/index.ts"),
}));
const program = sourceProgram(libraries.map(({ entry }) => entry));
const checker = program.getTypeChecker();

function publicNames(entry: string): string[] {
  const source = program.getSourceFile(entry);
  const module = source && checker.getSymbolAtLocation(source);
  if (!module) throw new Error(`${entry} is not a module.`);
  return checker.getExportsOfModule(module).map((symbol) => {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return target.flags & ts.SymbolFlags.Value ? symbol.name : `type ${symbol.name}`;
  });
}

// A line that goes is a breaking change. `npm run snapshots` writes the lists again.
test.for(libraries)("$name exports what its public-names.txt lists", async ({ entry, folder }) => {
  const names = publicNames(entry).sort();
  await expect(`${names.join("\n")}\n`).toMatchFileSnapshot(join(folder, "public-names.txt"));
});
