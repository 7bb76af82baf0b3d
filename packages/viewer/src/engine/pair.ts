import { decodeText, InputError, MAX_INPUT_BYTES, type SourceFile } from "@tallyproof/core";
import {
  buildKit,
  type Comparison,
  createDetector,
  DEFAULT_ORIGINALITY_RULES,
  type LeftOutFile,
  type MatchedRegion,
  similarityOf,
} from "@tallyproof/similarity";
import { parseTar } from "nanotar";
import { isGzipped, tooLarge, unzipped } from "../gzip.js";
import { type InputSource, readBytes } from "./input.js";

/** What a validator never receives. */
const NOT_SUBMITTED = /(^|\/)(\.git|node_modules)\//;
const ARCHIVE = /\.(tar\.gz|tgz)$/i;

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
}

/** Two submissions, compared. */
export interface PairView {
  readonly a: SideView;
  readonly b: SideView;
  readonly starters: readonly string[];
  readonly comparison: Comparison;
  readonly similarity: number | undefined;
  readonly threshold: number;
  readonly regions: readonly MatchedRegion[];
}

async function unarchived({ path, bytes }: SourceFile): Promise<SourceFile[]> {
  if (!isGzipped(bytes)) {
    const mend = "Make it again with: tar -czf FILE -C FOLDER .";
    throw new InputError("WRONG_FORMAT", `${path} is not a .tar.gz. ${mend}`);
  }
  const entries = parseTar(await unzipped(bytes, path)).filter(({ type }) => type === "file");
  return entries.map(({ name, data = new Uint8Array() }) => ({ path: name, bytes: data }));
}

async function readSource({ name, files }: InputSource): Promise<SourceFile[]> {
  // Files from inside the page were sifted when it was written.
  const kept = files.filter((file) => "data" in file || !NOT_SUBMITTED.test(file.path));
  const read: SourceFile[] = [];
  let size = 0;
  for (const file of kept) {
    const bytes = await readBytes(file);
    size += bytes.length;
    if (size > MAX_INPUT_BYTES) throw tooLarge(name);
    read.push({ path: file.path, bytes });
  }
  const [only] = read;
  const source =
    only && read.length === 1 && ARCHIVE.test(only.path)
      ? (await unarchived(only)).filter(({ path }) => !NOT_SUBMITTED.test(path))
      : read;
  if (source.length > 0) return source;
  throw new InputError("EMPTY_SUBMISSION", `${name} holds no files to compare.`);
}

function sideOf(
  name: string,
  files: readonly SourceFile[],
  leftOut: SideView["leftOut"],
): SideView {
  const skipped = new Set(leftOut.map(({ path }) => path));
  const compared = files.filter(({ path }) => !skipped.has(path));
  const texts = new Map(
    compared.map(({ path, bytes }) => [path, decodeText(bytes, { lossy: true })]),
  );
  return { name, texts, leftOut };
}

/** Compares two submissions, the starter kit's code aside. */
export async function viewPair({ a, b, starters }: Required<PairInput>): Promise<PairView> {
  const [filesA, filesB] = [await readSource(a), await readSource(b)];
  const revisions = await Promise.all(starters.map(readSource));
  const detector = createDetector({
    kit: starters.length > 0 ? buildKit({ revisions }) : undefined,
  });
  const [printA, printB] = [detector.fingerprint(filesA), detector.fingerprint(filesB)];
  const comparison = detector.compare(printA, printB);
  return {
    a: sideOf(a.name, filesA, printA.leftOut),
    b: sideOf(b.name, filesB, printB.leftOut),
    starters: starters.map(({ name }) => name),
    comparison,
    similarity: similarityOf(comparison),
    threshold: DEFAULT_ORIGINALITY_RULES.threshold,
    regions: detector.matchedRegions(filesA, filesB),
  };
}
