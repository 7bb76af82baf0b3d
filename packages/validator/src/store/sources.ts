import {
  canonicalJson,
  defineFormat,
  type FileFormat,
  InputError,
  type Json,
  type SourceFile,
} from "@tallyproof/core";
import { hashSourceFiles } from "@tallyproof/sandbox";
import * as z from "zod";
import type { Shelf } from "./store.js";

/** A submission's files, kept so that it can be scored again under later rules. */
export interface StoredSource {
  readonly format: "tallyproof/source";
  readonly formatVersion: 1;
  readonly files: readonly {
    readonly path: string;
    readonly executable: boolean;
    readonly base64: string;
  }[];
}

/** Reads a {@link StoredSource}. */
export const sourceFormat: FileFormat<StoredSource> = /* @__PURE__ */ defineFormat<StoredSource>(
  "tallyproof/source",
  1,
  () =>
    z.object({
      format: z.literal("tallyproof/source"),
      formatVersion: z.literal(1),
      files: z.array(z.object({ path: z.string(), executable: z.boolean(), base64: z.string() })),
    }),
);

/** Where a source lies on a shelf. */
export const sourceName = (sourceHash: string): string => `sources/${sourceHash}.json`;

function storedSource(source: readonly SourceFile[]): StoredSource {
  const files = source.map(({ path, bytes, executable = false }) => ({
    path,
    executable,
    base64: Buffer.from(bytes).toString("base64"),
  }));
  return { format: "tallyproof/source", formatVersion: 1, files };
}

function filesOf({ files }: StoredSource): SourceFile[] {
  return files.map(({ base64, ...file }) => ({ ...file, bytes: Buffer.from(base64, "base64") }));
}

/** A folder's files, such as a pool of tasks, as the content of an asset. */
export function folderAsset(files: readonly SourceFile[]): Json {
  const { files: stored, ...header } = storedSource(files);
  return { ...header, files: stored.map((file) => ({ ...file })) };
}

/** The files of an asset that {@link folderAsset} made. */
export function filesOfAsset(content: Json | undefined): SourceFile[] {
  return filesOf(sourceFormat.validate(content, "The asset"));
}

/** Keeps a submission's files on a private shelf, under their hash. */
export function putSource(shelf: Shelf, source: readonly SourceFile[]): Promise<void> {
  return shelf.write(sourceName(hashSourceFiles(source)), canonicalJson(storedSource(source)));
}

/**
 * The files that {@link putSource} kept under this hash, if it did.
 *
 * @throws {@link InputError} `CHANGED_SOURCE`
 */
export async function readSource(
  shelf: Pick<Shelf, "read">,
  sourceHash: string,
): Promise<SourceFile[] | undefined> {
  const name = sourceName(sourceHash);
  const stored = await shelf.read(name);
  if (!stored) return undefined;
  const files = filesOf(sourceFormat.parse(stored, name));
  if (hashSourceFiles(files) === sourceHash) return files;
  throw new InputError("CHANGED_SOURCE", `${name} was changed. Delete it, and hand it in again.`);
}

/** Whether {@link putSource} has kept something under this hash. */
export async function hasSource(shelf: Shelf, sourceHash: string): Promise<boolean> {
  return (await shelf.read(sourceName(sourceHash))) !== undefined;
}
