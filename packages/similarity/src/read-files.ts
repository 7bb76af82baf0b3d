import { InputError, sha256, type SourceFile } from "@tallyproof/core";
import { compareText } from "@tallyproof/core/internal";
import type { Algorithm } from "./algorithms.js";
import { FeatureCollector } from "./feature-collector.js";
import { addFeatures } from "./features.js";
import { concat, toSet } from "./hash-set.js";
import { Opener } from "./hidden/opener.js";
import type { OpaqueFile } from "./legibility.js";
import type { StringListener } from "./lexer/code.js";
import { type Language, languagesOf } from "./lexer/languages.js";
import { cleanBytes, lex } from "./lexer/lex.js";
import { Tokens } from "./lexer/tokens.js";
import { isLicence } from "./licences.js";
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

/** How a submission is read. */
export interface ReadingRules {
  readonly algorithm: Algorithm;
  readonly known?: KnownFiles;
}

/** What one pass over a submission found. */
export interface Reading {
  readonly leftOut: LeftOutFile[];
  /** The content hashes of the files that are the author's own, binary ones included. Sorted. */
  readonly ownHashes: string[];
  /** In order of path. Empty unless the algorithm looks inside. */
  readonly opaque: OpaqueFile[];
}

/** Takes one reading of a file. The tokens are only good until it returns. */
type Visit = (tokens: Tokens, file: SourceFile, language: Language) => void;

/** Lexes the files of one submission, and shows each to a visitor. */
export class FileLexer {
  /** How many readings so far found anything but the noise of a binary file. */
  textsRead = 0;
  private readonly tokens = new Tokens();
  private readonly visit: Visit;

  constructor(visit: Visit) {
    this.visit = visit;
  }

  read(file: SourceFile, language: Language, listener?: StringListener): Tokens {
    const { tokens } = this;
    lex(file.bytes, language, tokens, listener);
    if (!tokens.sawBinary || tokens.count > 0) this.textsRead++;
    this.visit(tokens, file, language);
    return tokens;
  }
}

/**
 * Lexes each file that counts, in order of path, and hands it to `visit`.
 *
 * @throws {@link InputError} `TOO_LARGE` or `TOO_MANY_TOKENS`.
 */
export function readFiles(
  files: readonly SourceFile[],
  { algorithm, known = new Map() }: ReadingRules,
  visit: Visit,
): Reading {
  checkSize(files);
  const lexer = new FileLexer(visit);
  const opener = algorithm.looksInside ? new Opener(lexer, known) : undefined;
  const leftOut: LeftOutFile[] = [];
  const opaque: OpaqueFile[] = [];
  const ownHashes = new Set<string>();
  const noteOpaque = (path: string, bytes = 0): void => {
    if (bytes > 0) opaque.push({ path, bytes });
  };
  for (const file of files.toSorted((a, b) => compareText(a.path, b.path))) {
    const { path } = file;
    const bytes = cleanBytes(file.bytes);
    const hash = sha256(bytes);
    const reason = known.get(hash) ?? (isLockfile(bytes) ? "lockfile" : undefined);
    const { textsRead } = lexer;
    if (reason === "lockfile") noteOpaque(path, opener?.readLockfile(file));
    // A lockfile that carries a program is the author's own.
    if (reason && lexer.textsRead === textsRead) {
      leftOut.push({ path, reason });
      continue;
    }
    ownHashes.add(hash);
    if (reason) continue;
    if (opener) noteOpaque(path, opener.read(file));
    else for (const language of languagesOf(path, bytes)) lexer.read({ path, bytes }, language);
    if (lexer.textsRead > textsRead) continue;
    // A licence is everybody's text, as a library is.
    leftOut.push({ path, reason: opener && isLicence(bytes) ? "library" : "binary" });
  }
  return { leftOut, ownHashes: [...ownHashes].sort(), opaque };
}

/** The features of all of a submission's files together, so that splitting a file hides nothing. */
export function readFeatures(
  files: readonly SourceFile[],
  rules: ReadingRules,
): Reading & { readonly features: Uint32Array; readonly ofCode: Uint32Array } {
  const code = new FeatureCollector();
  let words: FeatureCollector | undefined;
  const reading = readFiles(files, rules, (tokens, _, language) => {
    addFeatures(tokens, language === "text" ? (words ??= new FeatureCollector()) : code);
  });
  const ofCode = code.toSet();
  return { ...reading, ofCode, features: words ? toSet(concat([ofCode, words.toSet()])) : ofCode };
}

function checkSize(files: readonly SourceFile[]): void {
  if (files.reduce((total, file) => total + file.bytes.length, 0) <= MAX_SOURCE_BYTES) return;
  throw new InputError(
    "TOO_LARGE",
    "The submission is over the limit of 256 MiB. Take out data and generated files.",
  );
}
