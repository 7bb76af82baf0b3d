import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Slugger from "github-slugger";
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { ROOT } from "../repository.js";

/** A fenced block of code. */
export interface Block {
  readonly language: string;
  readonly code: string;
  /** The line of its opening fence. */
  readonly line: number;
  /** The file that covers it instead, named by `<!-- run by: PATH -->` just above. */
  readonly runBy?: string;
}

/** What can be checked in a Markdown file. */
export interface Page {
  /** From the top of the checkout. */
  readonly path: string;
  readonly blocks: readonly Block[];
  readonly links: readonly string[];
  /** The anchors that GitHub gives its headings. */
  readonly anchors: readonly string[];
}

function flatten(node: Nodes): Nodes[] {
  return [node, ...("children" in node ? node.children.flatMap(flatten) : [])];
}

function plainText(node: Nodes): string {
  return flatten(node)
    .map((part) => ("value" in part ? part.value : ""))
    .join("");
}

function blocksOf(nodes: readonly Nodes[]): Block[] {
  return nodes.flatMap((node, index) => {
    if (node.type !== "code") return [];
    const above = nodes[index - 1];
    const comment = above?.type === "html" ? above.value : "";
    return {
      language: node.lang ?? "",
      code: node.value,
      line: node.position?.start.line ?? 0,
      runBy: /<!-- run by: (\S+) -->/.exec(comment)?.[1],
    };
  });
}

function linksOf(node: Nodes): string[] {
  if ("url" in node) return [node.url];
  return node.type === "html" ? (node.value.match(/(?<=\b(?:href|src|srcset)=")[^"]+/g) ?? []) : [];
}

/** Reads the Markdown of the page at `path`. */
export function parsePage(path: string, markdown: string): Page {
  const nodes = flatten(fromMarkdown(markdown));
  const slugger = new Slugger();
  return {
    path,
    blocks: blocksOf(nodes),
    links: nodes.flatMap(linksOf),
    anchors: nodes
      .filter(({ type }) => type === "heading")
      .map((heading) => slugger.slug(plainText(heading))),
  };
}

/** Reads a page of the checkout. */
export function readPage(path: string): Page {
  return parsePage(path, readFileSync(join(ROOT, path), "utf8"));
}

/** The README, the docs, and the README of each package and example. */
export function listPages(): Page[] {
  const inside = (folder: string): string[] =>
    readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);
  const readmes = [...inside("packages"), ...inside("examples")].map((path) => `${path}/README.md`);
  return ["README.md", ...inside("docs"), ...readmes]
    .filter((path) => path.endsWith(".md") && existsSync(join(ROOT, path)))
    .map(readPage);
}

/** The blocks of a page that are run, in order. */
export function runnableBlocks(page: Page): Block[] {
  return page.blocks.filter(({ language, runBy }) => ["ts", "sh"].includes(language) && !runBy);
}
