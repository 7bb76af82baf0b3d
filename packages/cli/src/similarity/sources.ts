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
import { readSources } from "../files/read-sources.js";
import { withSource } from "../with-source.js";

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
    throw withSource(path, cause);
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
  return buildKit({
    revisions: await readSources(starter),
    libraries: await readSources(library),
    algorithmVersion,
  });
}
