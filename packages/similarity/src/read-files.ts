import { compareText, InputError, sha256, type SourceFile } from "@tallyproof/core";
import { FeatureCollector } from "./feature-collector.js";
import { addFeatures } from "./features.js";
import { languagesOf } from "./lexer/languages.js";
import { cleanBytes, lex } from "./lexer/lex.js";
import { Tokens } from "./lexer/tokens.js";
import { isLockfile } from "./lockfiles.js";

/** The most that one submission may hold, binary files included: 256 MiB. */
const MAX_SOURCE_BYTES = 268_435_456;

/** Why a file takes no part in comparisons. It is decided by content, never by path. */
export type LeftOutReason = "starter-kit" | "library" | "lockfile" | "binary";

/** A file that takes no part in comparisons. */
export interface LeftOutFile {
  readonly path: string;
  readonly reason: LeftOutReason;
}

/** The files of a kit, by the hash of their content. */
export type KnownFiles = ReadonlyMap<string, "starter-kit" | "library">;

/** What one pass over a submission found. */
export interface Reading {
  readonly leftOut: LeftOutFile[];
  /** The content hashes of the files that are the author's own, binary ones included. Sorted. */
  readonly ownHashes: string[];
}

/**
 * Lexes each file that counts, in order of path, and hands it to `visit`. The tokens are only good
 * until `visit` returns.
 *
 * @throws {@link InputError} `TOO_LARGE` or `TOO_MANY_TOKENS`.
 */
export function readFiles(
  files: readonly SourceFile[],
  known: KnownFiles,
  visit: (tokens: Tokens, file: SourceFile) => void,
): Reading {
  checkSize(files);
  const tokens = new Tokens();
  const leftOut: LeftOutFile[] = [];
  const ownHashes = new Set<string>();
  for (const { path, bytes: saved } of files.toSorted((a, b) => compareText(a.path, b.path))) {
    const bytes = cleanBytes(saved);
    const hash = sha256(bytes);
    const reason = known.get(hash) ?? (isLockfile(bytes) ? "lockfile" : undefined);
    if (reason) {
      leftOut.push({ path, reason });
      continue;
    }
    ownHashes.add(hash);
    let isBinary = true;
    for (const language of languagesOf(path, bytes)) {
      lex(bytes, language, tokens);
      isBinary &&= tokens.sawBinary && tokens.count === 0;
      visit(tokens, { path, bytes });
    }
    if (isBinary) leftOut.push({ path, reason: "binary" });
  }
  return { leftOut, ownHashes: [...ownHashes].sort() };
}

/** The features of all of a submission's files together, so that splitting a file hides nothing. */
export function readFeatures(
  files: readonly SourceFile[],
  known: KnownFiles = new Map(),
): Reading & { readonly features: Uint32Array } {
  const features = new FeatureCollector();
  const reading = readFiles(files, known, (tokens) => {
    addFeatures(tokens, features);
  });
  return { ...reading, features: features.toSet() };
}

function checkSize(files: readonly SourceFile[]): void {
  if (files.reduce((total, file) => total + file.bytes.length, 0) <= MAX_SOURCE_BYTES) return;
  throw new InputError(
    "TOO_LARGE",
    "The submission is over the limit of 256 MiB. Take out data and generated files.",
  );
}
