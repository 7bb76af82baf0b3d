import { join } from "node:path";
import ts from "typescript";
import { ROOT } from "./repository.js";

function sourcePaths(): ts.CompilerOptions["paths"] {
  const read = ts.readConfigFile(join(ROOT, "tsconfig.json"), (path) => ts.sys.readFile(path));
  return (read.config as { compilerOptions: ts.CompilerOptions }).compilerOptions.paths;
}

/**
 * A strict TypeScript program in which `@tallyproof/*` is the sources, so that it needs no build.
 * `inMemory` maps further paths to their text. With `docs` it reads comments and skips checks.
 */
export function sourceProgram(
  files: readonly string[],
  inMemory: ReadonlyMap<string, string> = new Map(),
  { docs = false } = {},
): ts.Program {
  const options: ts.CompilerOptions = {
    target: ts.ScriptTarget.ES2023,
    lib: ["lib.es2023.d.ts"],
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    moduleDetection: ts.ModuleDetectionKind.Force,
    strict: true,
    skipLibCheck: true,
    declaration: true,
    noCheck: docs,
    resolveJsonModule: true,
    types: ["node"],
    typeRoots: [join(ROOT, "node_modules/@types")],
    baseUrl: ROOT,
    paths: sourcePaths(),
  };
  const host = ts.createCompilerHost(options);
  if (!docs) host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.readFile = (path) => inMemory.get(path) ?? ts.sys.readFile(path);
  return ts.createProgram([...files, ...inMemory.keys()], options, host);
}
