import { decodeText, InputError, MAX_INPUT_BYTES, type SourceFile } from "@tallyproof/core";
import { ignoreRules } from "@tallyproof/core/internal";
import {
  buildKit,
  type Comparison,
  createDetector,
  decodedFiles,
  DEFAULT_ORIGINALITY_RULES,
  type Fingerprint,
  type Legibility,
  type LeftOutFile,
  type MatchedRegion,
  NEWEST_ALGORITHM_VERSION,
  similarityOf,
} from "@tallyproof/similarity";
import { tooLarge } from "../gzip.js";
import { unarchived } from "./archive.js";
import { type InputSource, readBytes } from "./input.js";

export interface PairInput {
  readonly a?: InputSource;
  readonly b?: InputSource;
  readonly starters: readonly InputSource[];
}

export interface SideView {
  readonly name: string;
  /** The text of each file that was compared, by path. */
  readonly texts: ReadonlyMap<string, string>;
  readonly leftOut: readonly LeftOutFile[];
  readonly legibility?: Legibility;
}

/** Two submissions, compared. */
export interface PairView {
  readonly a: SideView;
  readonly b: SideView;
  readonly starters: readonly string[];
  readonly comparison: Comparison;
  readonly similarity: number | undefined;
  readonly threshold: number;
  readonly algorithmVersion: number;
  readonly regions: readonly MatchedRegion[];
}

/** What a validator would receive of a submission. */
async function readSource(source: InputSource): Promise<SourceFile[]> {
  const { name, files } = await unarchived(source);
  const ignoreFile = files.find(({ path }) => path === ".dockerignore");
  const rules = ignoreRules(ignoreFile && (await readBytes(ignoreFile)), name);
  const kept = files.filter(({ path }) => rules.reasonFor(path) === undefined);
  const read: SourceFile[] = [];
  let size = 0;
  for (const file of kept) {
    const bytes = await readBytes(file);
    size += bytes.length;
    if (size > MAX_INPUT_BYTES) throw tooLarge(name);
    read.push({ path: file.path, bytes });
  }
  if (read.length > 0) return read;
  throw new InputError("EMPTY_SUBMISSION", `${name} holds no files to compare.`);
}

function sideOf(
  name: string,
  files: readonly SourceFile[],
  { leftOut, legibility }: Fingerprint,
): SideView {
  const skipped = new Set(leftOut.map(({ path }) => path));
  // A region can point into what was decoded.
  const compared = [...files, ...decodedFiles(files)].filter(({ path }) => !skipped.has(path));
  const texts = new Map(
    compared.map(({ path, bytes }) => [path, decodeText(bytes, { lossy: true })]),
  );
  return { name, texts, leftOut, legibility };
}

/** Compares two submissions, the starter kit's code aside. */
export async function viewPair({ a, b, starters }: Required<PairInput>): Promise<PairView> {
  const [filesA, filesB] = [await readSource(a), await readSource(b)];
  const revisions = await Promise.all(starters.map(readSource));
  const algorithmVersion = NEWEST_ALGORITHM_VERSION;
  const detector = createDetector({
    algorithmVersion,
    kit: starters.length > 0 ? buildKit({ revisions, algorithmVersion }) : undefined,
  });
  const [printA, printB] = [detector.fingerprint(filesA), detector.fingerprint(filesB)];
  const comparison = detector.compare(printA, printB);
  return {
    a: sideOf(a.name, filesA, printA),
    b: sideOf(b.name, filesB, printB),
    starters: starters.map(({ name }) => name),
    comparison,
    similarity: similarityOf(comparison),
    threshold: DEFAULT_ORIGINALITY_RULES.threshold,
    algorithmVersion,
    regions: detector.matchedRegions(filesA, filesB),
  };
}
