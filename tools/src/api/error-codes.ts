import ts from "typescript";
import { page } from "./reference-page.js";
import { descendants, packageOf } from "./surface.js";

/** One place that makes an error. */
export interface ErrorSite {
  readonly code: string;
  readonly kind: string;
  readonly home: string;
  /** With `…` for whatever is filled in. */
  readonly message: string;
}

const CODE = /^[A-Z][A-Z0-9_]{2,}$/;

function codesOf(checker: ts.TypeChecker, argument: ts.Node | undefined): string[] {
  const type = argument && checker.getTypeAtLocation(argument);
  const members = type?.isUnion() ? type.types : [type];
  return members.flatMap((each) =>
    each?.isStringLiteral() && CODE.test(each.value) ? each.value : [],
  );
}

function wordingOf(checker: ts.TypeChecker, node: ts.Node | undefined): string {
  if (!node) return "…";
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isConditionalExpression(node)) return wordingOf(checker, node.whenFalse);
  if (ts.isTemplateExpression(node)) {
    const spans = node.templateSpans.map(
      ({ expression, literal }) => wordingOf(checker, expression) + literal.text,
    );
    return node.head.text + spans.join("");
  }
  const declaration = ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.valueDeclaration;
  return declaration && ts.isVariableDeclaration(declaration)
    ? wordingOf(checker, declaration.initializer)
    : "…";
}

/** Spares the checker most calls. */
function mayBeCode(call: ts.CallExpression | ts.NewExpression, argument: ts.Node): boolean {
  return ts.isNewExpression(call) || /^[^(]*"[A-Z_0-9]+"/.test(argument.getText());
}

/** The class of the error that a call returns, or that the function which it calls makes. */
function kindMadeBy(
  checker: ts.TypeChecker,
  call: ts.CallExpression | ts.NewExpression,
): string | undefined {
  const isSuper = call.expression.kind === ts.SyntaxKind.SuperKeyword;
  const type = checker.getTypeAtLocation(
    (isSuper && ts.findAncestor(call, ts.isClassLike)) || call,
  );
  if (type.getProperty("stack") && type.getProperty("code")) return checker.typeToString(type);
  const called = checker.getResolvedSignature(call)?.declaration;
  if (!called || !/[(,]\s*code\b/.test(called.getText())) return undefined;
  return /new (\w+Error)\(code\b/.exec(called.getSourceFile().text)?.[1];
}

/** Every call, direct or through a helper, that makes one of our errors from a literal code. */
export function errorSites(program: ts.Program): ErrorSite[] {
  const checker = program.getTypeChecker();
  const nodes = program
    .getSourceFiles()
    .filter(packageOf)
    .flatMap((file) => [...descendants(file)]);
  return nodes.flatMap((node) => {
    if (!ts.isNewExpression(node) && !ts.isCallExpression(node)) return [];
    const given = [...(node.arguments ?? [])];
    const at = given.findIndex(
      (each) => mayBeCode(node, each) && codesOf(checker, each).length > 0,
    );
    const kind = at < 0 ? undefined : kindMadeBy(checker, node);
    if (kind === undefined) return [];
    const codes = codesOf(checker, given[at]);
    const message = given
      .slice(at + 1)
      .map((each) => wordingOf(checker, each))
      .reduce((longest, each) => (each.length > longest.length ? each : longest), "…");
    return codes.map((code) => ({ code, kind, home: packageOf(node) ?? "", message }));
  });
}

/** A table of every code, with its class, its packages and one of its messages. */
export function errorsPage(sites: readonly ErrorSite[]): string {
  const listed = (values: string[]): string => [...new Set(values)].sort().join(", ");
  const wordsIn = ({ message }: ErrorSite): number => message.replaceAll("…", "").length;
  const rows = [...new Set(sites.map(({ code }) => code))].sort().map((code) => {
    const own = sites.filter((site) => site.code === code);
    const fullest = own.reduce((best, site) => (wordsIn(site) > wordsIn(best) ? site : best));
    const message = fullest.message.replace(/[|<*_\\]/g, "\\$&").replace(/\s+/g, " ");
    const [kinds, homes] = [
      listed(own.map(({ kind }) => kind)),
      listed(own.map(({ home }) => home)),
    ];
    return `| \`${code}\` | ${kinds} | ${homes} | ${message} |`;
  });
  return page("Error codes", [
    "Every error is a `TallyproofError`, whose `code` is stable and whose message is not. An `InputError`, such as a `LedgerError`, is the caller's to mend. An `InfrastructureError` is the scorer's own fault, and never a miner's zero.",
    ["| Code | Class | Packages | A message |", "| --- | --- | --- | --- |", ...rows].join("\n"),
  ]);
}
