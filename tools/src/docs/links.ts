import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { ROOT } from "../repository.js";
import { type Page, readPage } from "./pages.js";

function resolves(link: string, page: Page): boolean {
  if (/^[a-z]+:/.test(link)) return true;
  const [file = "", anchor] = link.split("#").map(decodeURIComponent);
  if (file === "") return anchor === undefined || page.anchors.includes(anchor);
  const path = posix.join(posix.dirname(page.path), file);
  if (path.startsWith("../") || !existsSync(join(ROOT, path))) return false;
  return anchor === undefined || !path.endsWith(".md") || readPage(path).anchors.includes(anchor);
}

/** The relative links, anchors and `run by` paths of a page that lead nowhere. */
export function brokenLinks(page: Page): string[] {
  return [
    ...page.links.filter((link) => !resolves(link, page)),
    ...page.blocks.flatMap(({ runBy }) => (runBy && !existsSync(join(ROOT, runBy)) ? runBy : [])),
  ];
}
