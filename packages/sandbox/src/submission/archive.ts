import { posix } from "node:path";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { InputError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { extract, type Header } from "tar-stream";
import type { Entry, Listing, SubmissionLimits } from "./entry.js";
import { checkSourcePath } from "./paths.js";

/** Room for a file's headers and padding. */
const OVERHEAD_BYTES = 4096;
const MAX_PAX_FIELDS = 64;
const ROOT_MARKERS = ["Dockerfile", "tallyproof.json"];

/** Lists a gzipped tar. It is unpacked in memory, and no further than the limits allow. */
export async function listArchive(
  archive: Uint8Array,
  source: string,
  limits: SubmissionLimits,
): Promise<Listing> {
  const maxOutputLength = limits.maxBytes + (limits.maxFiles + 4) * OVERHEAD_BYTES;
  let items: TarItem[];
  try {
    items = await readTar(await promisify(gunzip)(archive, { maxOutputLength }));
  } catch (cause) {
    if (cause instanceof RangeError) {
      const message = `${source} unpacks to more than the limit of ${limits.maxBytes} bytes. Leave out what the build does not need.`;
      throw new InputError("TOO_LARGE", message);
    }
    const message = `${source} is cut off or is not a .tar.gz (${messageOf(cause)}). Make it again with: tar -czf FILE -C FOLDER .`;
    throw new InputError("INVALID_ARCHIVE", message, { cause });
  }

  const listed = items.filter(({ header }) => header.type !== "directory").map(entryOf);
  for (const { path } of listed) checkSourcePath(path, source);
  const packedFromInside = items.some(({ header }) => /^\.\/?$/.test(header.name));
  const entries = packedFromInside ? listed : unwrap(listed);
  const ignoreFile = entries.find(({ path }) => path === ".dockerignore");
  return { dockerignore: await ignoreFile?.read(), entries: () => entries };
}

interface TarItem {
  readonly header: Header;
  readonly bytes: Uint8Array;
}

async function readTar(tar: Buffer): Promise<TarItem[]> {
  const items: TarItem[] = [];
  const reader = extract();
  reader.end(tar);
  for await (const entry of reader) {
    checkHeader(entry.header);
    const chunks: Buffer[] = [];
    for await (const chunk of entry) chunks.push(chunk as Buffer);
    items.push({ header: entry.header, bytes: Buffer.concat(chunks) });
  }
  return items;
}

/** Refuses what no tar program writes, and what would stall the reader. */
function checkHeader({ type, size, name, linkname, pax }: Header): void {
  if (type === "directory" && size !== 0) throw new Error("a folder has a size");
  // A global header is copied to every entry, so a large one multiplies the work.
  if (
    `${name}${linkname}`.length > OVERHEAD_BYTES ||
    Object.keys(pax ?? {}).length > MAX_PAX_FIELDS
  ) {
    throw new Error("a header is too long");
  }
}

function entryOf({ header, bytes }: TarItem): Entry {
  const isLink = header.type === "link" || header.type === "symlink";
  const path = header.name.replace(/^(\.\/)+/, "");
  return {
    path,
    target: isLink ? targetOf(path, header) : undefined,
    kind: header.type === "file" ? "file" : isLink ? "link" : "special file",
    size: bytes.length,
    executable: (header.mode & 0o100) !== 0,
    read: () => Promise.resolve(bytes),
  };
}

/** A hard link names its target from the top of the archive. */
function targetOf(path: string, { type, linkname }: Header): string {
  // The reader gives null for an empty one.
  const target = (linkname as string | null) ?? "";
  return type === "link" ? posix.relative(`/${posix.dirname(path)}`, `/${target}`) : target;
}

/** `tar -czf x.tar.gz my-agent` puts the submission one folder down. */
function unwrap(entries: Entry[]): Entry[] {
  // The tar of macOS adds a `._NAME` beside the folder.
  const content = entries.filter(({ path }) => !path.startsWith("._"));
  const prefix = `${content[0]?.path.split("/")[0] ?? ""}/`;
  const wrapped =
    content.every(({ path }) => path.startsWith(prefix)) &&
    content.some(({ path }) => ROOT_MARKERS.includes(path.slice(prefix.length)));
  if (!wrapped) return entries;
  return content.map((entry) => ({ ...entry, path: entry.path.slice(prefix.length) }));
}
