import { decodeText, type SourceFile } from "@tallyproof/core";
import type { Workspace } from "@tallyproof/sandbox";
import { textFile } from "./task.js";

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
  await workspace.copyIn(folder, files.map(prepared));
}
