import { buffer } from "node:stream/consumers";
import type { SourceFile } from "@tallyproof/core";
import { extract, type Header, pack } from "tar-stream";
import { checkSourcePath } from "./submission/paths.js";

/** One entry of a tar. Its body must be read before the next entry is asked for. */
export interface TarEntry {
  readonly header: Partial<Header> & Pick<Header, "name">;
  readonly body?: Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
}

/** The entry of a file, owned by `owner`. */
export function fileEntry(file: SourceFile, owner: number, folder = ""): TarEntry {
  checkSourcePath(file.path);
  const header = {
    name: folder + file.path,
    size: file.bytes.length,
    mode: file.executable ? 0o755 : 0o644,
    uid: owner,
    gid: owner,
  };
  return { header, body: [file.bytes] };
}

/** The entry of a folder, owned by `owner`. */
export function folderEntry(name: string, owner: number, mode = 0o755): TarEntry {
  return { header: { name, type: "directory", mode, uid: owner, gid: owner } };
}

/** Writes a tar, no faster than it is read. */
export function writeTar(
  entries: Iterable<TarEntry> | AsyncIterable<TarEntry>,
): AsyncIterable<Uint8Array> {
  const writer = pack();
  async function write(): Promise<void> {
    for await (const { header, body = [] } of entries) {
      const sink = writer.entry(header).on("error", () => undefined);
      // The writer ends every other kind of entry by itself.
      if ((header.type ?? "file") !== "file") continue;
      await pour(body, sink);
      if (writer.destroyed) return;
    }
    writer.finalize();
  }
  write().catch((error: unknown) => {
    writer.destroy(error as Error);
  });
  return writer as AsyncIterable<Uint8Array>;
}

/** Reads a tar as it arrives. */
export async function* readTar(
  tar: AsyncIterable<Uint8Array>,
): AsyncGenerator<{ header: Header; body: AsyncIterable<Uint8Array> }> {
  const reader = extract();
  pour(tar, reader).catch((error: unknown) => {
    reader.destroy(error as Error);
  });
  for await (const entry of reader) {
    yield { header: entry.header, body: entry as AsyncIterable<Uint8Array> };
    entry.resume();
  }
}

/** The regular files of the tar of one file or folder, as `copyOut` yields them. */
export async function* filesOfTar(
  entries: ReturnType<typeof readTar>,
  spend: (size: number) => void,
): AsyncGenerator<SourceFile> {
  for await (const { header, body } of entries) {
    if (header.type !== "file") continue;
    spend(header.size);
    yield {
      // Every name starts with that of the file or folder.
      path: header.name.slice(header.name.indexOf("/") + 1),
      bytes: await buffer(body),
      executable: (header.mode & 0o100) !== 0,
    };
  }
}

type Sink = ReturnType<ReturnType<typeof pack>["entry"]>;

/** Copies chunks into a stream and ends it. It stops early if the stream is destroyed. */
async function pour(
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  sink: Sink,
): Promise<void> {
  let wake = (): void => undefined;
  for (const event of ["drain", "close"] as const) {
    sink.on(event, () => {
      wake();
    });
  }
  for await (const chunk of chunks) {
    if (sink.destroyed) return;
    if (!sink.write(chunk)) await new Promise<void>((resolve) => (wake = resolve));
  }
  sink.end(undefined);
}
