import type ts from "typescript";
import { type EntryPoint, packageOf, type PublicName, type Surface } from "./surface.js";

const GENERATED = "<!-- Generated from the sources by `npm run snapshots`. -->";

const fenced = (code: string): string => `\`\`\`ts\n${code}\n\`\`\``;
const plain = (text: string): string => text.replace(/\{@link ([^\s}]+) ?\}/g, "`$1`").trim();

/** The comment above a statement: its description, then one paragraph for each tag. */
function paragraphsOf(statement: ts.Statement): string[] {
  const above = statement.getFullText().slice(0, statement.getLeadingTriviaWidth());
  const comment = /\/\*\*((?:(?!\*\/)[^])*)\*\/\s*$/.exec(above)?.[1] ?? "";
  const [description = "", ...tags] = comment.replace(/^ *\* ?/gm, "").split(/^ ?@/m);
  const tagText = (tag: string): string =>
    tag.startsWith("example")
      ? fenced(tag.slice("example".length).trim())
      : plain(tag.replace(/^\w+/, "*$&*"));
  return [plain(description), ...tags.map(tagText)];
}

function statementText(statement: ts.Statement): string[] {
  const [description = "", ...tags] = paragraphsOf(statement);
  const signature = statement
    .getText()
    .replace(/^(export )?(declare )?/, "")
    .replace(/import\("[^"]+"\)\./g, "")
    .replace(/^( {4})+/gm, (indent) => indent.slice(indent.length / 2));
  return [description, fenced(signature), ...tags];
}

function entryText({ specifier, names }: EntryPoint, home: string): string[] {
  const homeOf = ({ statements }: PublicName): string | undefined => statements.map(packageOf)[0];
  const current = names.filter(({ deprecation }) => deprecation === undefined);
  const borrowed = current
    .filter((each) => homeOf(each) !== home)
    .map((each) => `[\`${each.name}\`](${homeOf(each) ?? home}.md#${each.name.toLowerCase()})`);
  const deprecated = names.flatMap(({ name, deprecation }) =>
    deprecation === undefined ? [] : `- \`${name}\`: ${plain(deprecation)}`,
  );
  return [
    `## \`${specifier}\``,
    specifier.endsWith("/internal") ? "Plumbing that the packages share. Few users need it." : "",
    borrowed.length > 0 ? `Re-exported: ${borrowed.join(", ")}.` : "",
    ...current
      .filter((each) => homeOf(each) === home)
      .flatMap(({ name, statements }) => [`### ${name}`, ...statements.flatMap(statementText)]),
    ...(deprecated.length > 0 ? ["### Deprecated", deprecated.join("\n")] : []),
  ];
}

/** A Markdown page of these paragraphs. */
export function page(title: string, paragraphs: readonly string[]): string {
  return `${[GENERATED, `# ${title}`, ...paragraphs].filter(Boolean).join("\n\n")}\n`;
}

/** Every public name of a package, with its signature and its TSDoc. */
export function referencePage({ name, manifest, entryPoints }: Surface): string {
  const entries = entryPoints.flatMap((entry) => entryText(entry, name));
  return page(manifest.name, [manifest.description, ...entries]);
}

/** The page that leads to the others. */
export function indexPage(surfaces: readonly Surface[]): string {
  const lines = surfaces.map(
    ({ name, manifest }) => `- [${name}](${name}.md): ${manifest.description}`,
  );
  return page("API reference", [
    lines.join("\n"),
    "[Error codes](errors.md) lists what they throw.",
  ]);
}
