import { InputError, type SourceFile } from "@tallyproof/core";

const MAX_PATH_BYTES = 1024;
const MAX_NAME_BYTES = 255;

/**
 * Checks that a path stays under whatever folder it is written to, on any file system.
 *
 * @throws `InputError` `UNSAFE_PATH`
 */
export function checkSourcePath(path: string, source = "The submission"): void {
  const problem = problemOf(path);
  if (problem === undefined) return;
  const shown = JSON.stringify(path.slice(0, 200));
  throw new InputError("UNSAFE_PATH", `${source} has the path ${shown}, which ${problem}.`);
}

function problemOf(path: string): string | undefined {
  const names = path.split("/");
  if (path.startsWith("/")) return "is absolute. Make it relative";
  if (names.includes("..")) return 'holds "..". Keep every file inside the folder';
  if (names.includes("") || names.includes(".")) return "has an empty part. Rename the file";
  if (/[\p{Cc}\\]/u.test(path)) return "holds a backslash or a control character. Rename the file";
  if (Buffer.byteLength(path) > MAX_PATH_BYTES)
    return `is over ${MAX_PATH_BYTES} bytes. Shorten it`;
  if (names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)) {
    return `has a name of over ${MAX_NAME_BYTES} bytes. Shorten it`;
  }
  return undefined;
}

/**
 * Checks that files can all be written under one folder, and nowhere else.
 *
 * @throws `InputError` `UNSAFE_PATH` or `DUPLICATE_PATH`
 */
export function checkSourceFiles(files: readonly SourceFile[], source = "The submission"): void {
  const duplicate = (path: string, how: string): InputError =>
    new InputError("DUPLICATE_PATH", `${source} has ${JSON.stringify(path)} ${how}. Keep one.`);
  const paths = new Set<string>();
  for (const { path } of files) {
    checkSourcePath(path, source);
    if (paths.has(path)) throw duplicate(path, "twice");
    paths.add(path);
  }
  for (const path of paths) {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) {
      const folder = path.slice(0, end);
      if (paths.has(folder)) throw duplicate(folder, "as both a file and a folder");
    }
  }
}
