import ts from "typescript";
import { type Api, descendants, packageOf, resolved, type Surface } from "./surface.js";

function typeNameIn(node: ts.Node): ts.Node | undefined {
  if (ts.isTypeReferenceNode(node)) return node.typeName;
  if (ts.isExpressionWithTypeArguments(node)) return node.expression;
  return ts.isImportTypeNode(node) ? node.qualifier : undefined;
}

/** Our types that a package's own signatures name, and that it does not export. */
export function missingTypes({ checker }: Api, surface: Surface): ts.Symbol[] {
  const names = surface.entryPoints.flatMap((entry) => entry.names);
  const exported = new Set(names.map(({ symbol }) => symbol));
  const named = surface.entryPoints
    .filter(({ specifier }) => !specifier.endsWith("/internal"))
    .flatMap((entry) => entry.names)
    .filter(({ deprecation }) => deprecation === undefined)
    .flatMap(({ statements }) => statements)
    .filter((statement) => packageOf(statement) === surface.name)
    .flatMap((statement) => [...descendants(statement)])
    .flatMap((node) => typeNameIn(node) ?? [])
    .flatMap((name) => checker.getSymbolAtLocation(name) ?? [])
    .map((symbol) => resolved(checker, symbol));
  const isPlainType = ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias;
  return [...new Set(named)].filter(
    (symbol) =>
      symbol.flags & isPlainType && symbol.declarations?.some(packageOf) && !exported.has(symbol),
  );
}
