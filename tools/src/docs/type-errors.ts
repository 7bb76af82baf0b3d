import { join } from "node:path";
import ts from "typescript";
import { ROOT } from "../repository.js";
import { sourceProgram } from "../source-program.js";
import type { Page } from "./pages.js";

/** Type-checks every `ts` block, also those that another test runs, each as a module of its own. */
export function typeErrors(pages: readonly Page[]): string[] {
  const modules = pages
    .flatMap(({ path, blocks }) => blocks.map((block) => ({ path, ...block })))
    .filter(({ language }) => language === "ts")
    .map((block, index) => ({ ...block, file: join(ROOT, `tools/block-${index}.ts`) }));
  const program = sourceProgram([], new Map(modules.map(({ file, code }) => [file, code])));

  return modules.flatMap(({ path, line, file }) => {
    const source = program.getSourceFile(file);
    if (!source) throw new Error(`${path}:${line} was not compiled.`);
    return [
      ...program.getSyntacticDiagnostics(source),
      ...program.getSemanticDiagnostics(source),
    ].map(({ start = 0, messageText }) => {
      const at = line + 1 + source.getLineAndCharacterOfPosition(start).line;
      return `${path}:${at}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
    });
  });
}
