import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Locator, Page } from "playwright-core";

function treeAt(path: string) {
  const name = basename(path);
  if (statSync(path).isFile()) return { name, base64: readFileSync(path, "base64") };
  return { name, children: readdirSync(path).map((child) => treeAt(join(path, child))) };
}

/** Playwright cannot fill Firefox's folder picker, so this gives the input what the picker would. */
export function chooseByScript(input: Locator, folder: string): Promise<void> {
  return input.evaluate((element, top) => {
    const filesOf = ({ name, base64, children }, path) =>
      children?.flatMap((child) => filesOf(child, `${path}/${child.name}`)) ??
      Object.defineProperty(
        new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name),
        "webkitRelativePath",
        { value: path },
      );
    Object.defineProperty(element, "files", { value: filesOf(top, top.name) });
    element.dispatchEvent(new Event("change"));
  }, treeAt(folder));
}

/** WebDriver cannot drag files in from outside, so this sends the page a drop event of its own. */
export function dropByScript(page: Page, paths: readonly string[]): Promise<void> {
  return page.evaluate((trees) => {
    const fileOf = ({ name, base64 = "" }) =>
      new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name);
    const entryOf = (tree) => ({
      name: tree.name,
      isFile: !tree.children,
      isDirectory: Boolean(tree.children),
      file: (give) => give(fileOf(tree)),
      createReader() {
        const left = tree.children.map(entryOf);
        return { readEntries: (give) => give(left.splice(0, 100)) };
      },
    });
    const items = trees.map((tree) => ({
      webkitGetAsEntry: () => entryOf(tree),
      getAsFile: () => fileOf(tree),
    }));
    const event = new Event("drop", { bubbles: true, cancelable: true });
    const dataTransfer = { types: ["Files"], items };
    document.querySelector(".page").dispatchEvent(Object.assign(event, { dataTransfer }));
  }, paths.map(treeAt));
}
