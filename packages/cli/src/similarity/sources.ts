import { InputError, type SourceFile } from "@tallyproof/core";
import { readSubmission } from "@tallyproof/sandbox";
import {
  buildKit,
  type Detector,
  type Fingerprint,
  type Kit,
  kitFormat,
} from "@tallyproof/similarity";
import { readFormat } from "../files/read-input.js";

/** A submission read from disk. */
export interface Side {
  readonly path: string;
  readonly files: readonly SourceFile[];
  readonly fingerprint: Fingerprint;
  /** What the detector left out, and what a validator would never receive. */
  readonly leftOut: readonly { readonly path: string; readonly reason: string }[];
}

export async function readSide(path: string, detector: Detector): Promise<Side> {
  const { files, skipped } = await readSubmission(path);
  try {
    const fingerprint = detector.fingerprint(files);
    return { path, files, fingerprint, leftOut: [...skipped, ...fingerprint.leftOut] };
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(cause.code, `${path}: ${cause.message}`, { cause });
  }
}

interface KitFlags {
  readonly starter?: readonly string[];
  readonly library?: readonly string[];
  readonly kit?: string;
}

export async function readKit(
  { starter = [], library = [], kit }: KitFlags,
  algorithmVersion: number,
): Promise<Kit | undefined> {
  const hasSources = starter.length + library.length > 0;
  if (kit !== undefined) {
    if (!hasSources) return readFormat(kitFormat, kit);
    throw new InputError("USAGE", "Pass either --kit, or --starter and --library.");
  }
  if (!hasSources) return undefined;
  const readAll = (paths: readonly string[]): Promise<(readonly SourceFile[])[]> =>
    Promise.all(paths.map(async (path) => (await readSubmission(path)).files));
  return buildKit({
    revisions: await readAll(starter),
    libraries: await readAll(library),
    algorithmVersion,
  });
}
