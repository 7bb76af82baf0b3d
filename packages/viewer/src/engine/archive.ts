import { InputError } from "@tallyproof/core";
import { parseTar } from "nanotar";
import { isGzipped, unzipped } from "../gzip.js";
import { type InputSource, readBytes } from "./input.js";

const TAR_GZ = /\.(tar\.gz|tgz)$/i;
const OTHER_ARCHIVE = /\.(zip|7z|rar|tar|xz|bz2|zst|jsonl\.gz)$/i;

/** The files at the top of every submission's folder. */
export const ROOT_MARKERS = ["Dockerfile", "tallyproof.json"];

/** `tar -czf x.tar.gz my-agent` puts a submission one folder down. */
function unwrapped(files: InputSource["files"]): InputSource["files"] {
  const prefix = `${files[0]?.path.split("/")[0] ?? ""}/`;
  const inside = files.map((file) => ({ ...file, path: file.path.slice(prefix.length) }));
  const isWrapped =
    files.every(({ path }) => path.startsWith(prefix)) &&
    inside.some(({ path }) => ROOT_MARKERS.includes(path));
  return isWrapped ? inside : files;
}

/**
 * A `.tar.gz` as the folder that it holds. What is no archive is returned as it came.
 *
 * @throws {@link InputError} `WRONG_FORMAT` for any other archive.
 */
export async function unarchived(source: InputSource): Promise<InputSource> {
  const { name, files } = source;
  const [only] = files;
  if (!only || files.length > 1) return source;
  if (OTHER_ARCHIVE.test(only.path)) {
    const message = `${only.path} is an archive, and this page unpacks only a .tar.gz. Unpack it, and open what is inside.`;
    throw new InputError("WRONG_FORMAT", message);
  }
  if (!TAR_GZ.test(only.path)) return source;
  const bytes = await readBytes(only);
  if (!isGzipped(bytes)) {
    const mend = "Make it again with: tar -czf FILE -C FOLDER .";
    throw new InputError("WRONG_FORMAT", `${only.path} is not a .tar.gz. ${mend}`);
  }
  const entries = parseTar(await unzipped(bytes, only.path))
    .filter(({ type }) => type === "file")
    .map(({ name: path, data = new Uint8Array() }) => ({
      path: path.replace(/^(\.\/)+/, ""),
      blob: new Blob([data.slice()]),
    }))
    // The tar of macOS adds a `._NAME` beside each file.
    .filter(({ path }) => !/(^|\/)\._/.test(path));
  return { name, files: unwrapped(entries) };
}
