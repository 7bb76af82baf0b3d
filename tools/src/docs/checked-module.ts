import ts from "typescript";

/** Fails the module at its exit unless each claim was printed. Line breaks count as spaces. */
const CHECKER = `
import { format as __format } from "node:util";
const __printed = __claims.map(() => []);
const __log = (index) => (...values) => void __printed[index].push(__format(...values));
process.on("exit", () => {
  const flat = (text) => text.replace(/\\s+/g, " ").trim();
  for (const [index, claim] of __claims.entries()) {
    const printed = flat(__printed[index].join(" "));
    if (printed === flat(claim)) continue;
    console.error("The comment says: " + claim + "\\nThe code printed: " + printed);
    process.exitCode = 1;
  }
});
`;

const LOG = "console.log";

/** Each `console.log(…); // claim`, in order, with where it starts. */
function findClaims(source: ts.SourceFile): { start: number; claim: string }[] {
  const found: { start: number; claim: string }[] = [];
  function visit(node: ts.Node): void {
    if (ts.isExpressionStatement(node) && node.getText(source).startsWith(`${LOG}(`)) {
      const claim = /^ *\/\/(.*)/.exec(source.text.slice(node.end))?.[1];
      if (claim !== undefined) found.push({ start: node.getStart(source), claim: claim.trim() });
    }
    node.forEachChild(visit);
  }
  visit(source);
  return found;
}

/** A `ts` block as JavaScript that fails if a `console.log` prints other than its comment says. */
export function checkedModule(code: string): string {
  const claims = findClaims(ts.createSourceFile("block.ts", code, ts.ScriptTarget.ES2023));
  const logging = claims.reduceRight(
    (text, { start }, index) =>
      `${text.slice(0, start)}__log(${index})${text.slice(start + LOG.length)}`,
    code,
  );
  const { outputText } = ts.transpileModule(logging, {
    compilerOptions: { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext },
  });
  const stated = JSON.stringify(claims.map(({ claim }) => claim));
  return `const __claims = ${stated};${CHECKER}${outputText}`;
}
