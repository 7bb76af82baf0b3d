import { join } from "node:path";
import ts from "typescript";
import { listLibraries, type Package, ROOT } from "../repository.js";
import { sourceProgram } from "../source-program.js";

/** A name that an entry point exports. */
export interface PublicName {
  readonly name: string;
  readonly symbol: ts.Symbol;
  /** As the compiler writes them into a `.d.ts`. Overloads make several. */
  readonly statements: readonly ts.Statement[];
  readonly deprecation?: string | undefined;
}

/** A module that users can import. */
export interface EntryPoint {
  readonly specifier: string;
  readonly names: readonly PublicName[];
}

/** A package with all that it exports. */
export interface Surface extends Package {
  readonly entryPoints: readonly EntryPoint[];
}

/** The public declarations of every library. */
export interface Api {
  readonly sources: ts.Program;
  readonly checker: ts.TypeChecker;
  readonly surfaces: readonly Surface[];
}

function entryFiles({ folder, manifest }: Package): { specifier: string; file: string }[] {
  return Object.entries(manifest.exports ?? {})
    .filter(([, target]) => typeof target === "object")
    .map(([subpath]) => ({
      specifier: manifest.name + subpath.slice(1),
      file: join(folder, "src", subpath, "index.ts"),
    }));
}

/** The same program with each of our files replaced by its declarations. */
function declarationsOf(sources: ts.Program): ts.Program {
  const emitted = new Map<string, string>();
  const keep = (path: string, text: string): unknown =>
    emitted.set(path.replace(/\.d\.ts$/, ".ts"), text);
  sources.emit(undefined, keep, undefined, true);
  return sourceProgram([], emitted, { docs: true });
}

/** What an import or a re-export stands for. */
export function resolved(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/** The top-level statements that declare a symbol. */
function statementsOf({ declarations = [] }: ts.Symbol): ts.Statement[] {
  const isTopLevel = (node: ts.Node): node is ts.Statement => ts.isSourceFile(node.parent);
  return declarations.flatMap((node) => ts.findAncestor(node, isTopLevel) ?? []);
}

/** Reads every library's public surface from its sources. */
export function readApi(): Api {
  const libraries = listLibraries();
  const files = libraries.flatMap(entryFiles).map(({ file }) => file);
  const sources = sourceProgram([...files, join(ROOT, "packages/cli/src/cli.ts")], new Map(), {
    docs: true,
  });
  const declarations = declarationsOf(sources);
  const checker = declarations.getTypeChecker();

  function namesOf(file: string): PublicName[] {
    const source = declarations.getSourceFile(file);
    const module = source && checker.getSymbolAtLocation(source);
    if (!module) throw new Error(`${file} is not a module.`);
    const names = checker.getExportsOfModule(module).map((exported): PublicName => {
      const symbol = resolved(checker, exported);
      const tag = symbol.getJsDocTags(checker).find(({ name }) => name === "deprecated");
      const deprecation = tag && ts.displayPartsToString(tag.text);
      return { name: exported.name, symbol, statements: statementsOf(symbol), deprecation };
    });
    return names.sort((a, b) => a.name.localeCompare(b.name, "en"));
  }

  const surfaces = libraries.map((library) => ({
    ...library,
    entryPoints: entryFiles(library).map(({ specifier, file }) => ({
      specifier,
      names: namesOf(file),
    })),
  }));
  return { sources, checker, surfaces };
}

/** The folder under `packages/` that a node is in, unless it is third-party code. */
export function packageOf(node: ts.Node): string | undefined {
  const { fileName } = node.getSourceFile();
  return fileName.includes("/node_modules/")
    ? undefined
    : /\/packages\/([^/]+)\/src\//.exec(fileName)?.[1];
}

/** Every node below `root`, and itself. */
export function* descendants(root: ts.Node): Generator<ts.Node> {
  const stack = [root];
  for (let node; (node = stack.pop());) {
    yield node;
    ts.forEachChild(node, (child) => void stack.push(child));
  }
}
