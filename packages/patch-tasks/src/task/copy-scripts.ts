import { posix } from "node:path";
import { decodeText, type SourceFile } from "@tallyproof/core";
import type { Workspace } from "@tallyproof/sandbox";
import { pathMatcher } from "../grade/protected-paths.js";
import { textFile } from "./task.js";

const IGNORE_FILE = ".harborignore";

/**
 * Copies a folder of a task to Harbor's place for it. The scripts in it name Harbor's absolute
 * paths, which are rewritten if the sandbox keeps those folders elsewhere.
 */
export async function copyScripts(
  workspace: Workspace,
  folder: "/tests" | "/solution",
  files: readonly SourceFile[],
): Promise<void> {
  const roots = [workspace.workdir, "/tests", "/solution", "/logs"];
  const names = roots.map((root) => root.replace(/[^\w/]/g, "\\$&")).join("|");
  const rootPath = new RegExp(`(?<=^|[\\s=:;(<>]['"]?|:-)(?:${names})(?![\\w.-])`, "g");
  function prepared(file: SourceFile): SourceFile {
    if (!/^[^/]+\.sh$/.test(file.path)) return file;
    const text = decodeText(file.bytes, { lossy: true });
    // bash would take the CR of a script saved on Windows for a part of each line's last word.
    const script = /^[^\n]*\r\n/.test(text) ? text.replaceAll("\r\n", "\n") : text;
    return textFile(
      file.path,
      script.replace(rootPath, (root) => workspace.path(root)),
    );
  }
  await workspace.copyIn(folder, unignored(files).map(prepared));
}

/** Harbor copies nothing that a `.harborignore` in or above its folder names. */
function unignored(files: readonly SourceFile[]): SourceFile[] {
  const rules = files
    .filter(({ path }) => posix.basename(path) === IGNORE_FILE)
    .map(({ path, bytes }) => ({
      folder: path.slice(0, -IGNORE_FILE.length),
      ignores: pathMatcher([...decodeText(bytes, { lossy: true }).split(/\r?\n/), IGNORE_FILE]),
    }));
  return files.filter(({ path }) =>
    rules.every(
      ({ folder, ignores }) => !(path.startsWith(folder) && ignores(path.slice(folder.length))),
    ),
  );
}

/** The words that start a script as Harbor does, by its `#!` line. With none, it is for bash. */
export function interpreterOf(script: string, files: readonly SourceFile[]): string[] {
  const bytes = files.find(({ path }) => path === script)?.bytes ?? "";
  const line = /^#!(.+)/.exec(decodeText(bytes, { lossy: true }))?.[1] ?? "";
  // Images differ in where bash is, and scripts that say sh have always had it.
  return line.replace(/^\s*\S*\/(ba)?sh\b/, "bash").match(/\S+/g) ?? ["bash"];
}
