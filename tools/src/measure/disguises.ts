// Usage: node tools/dist/measure/disguises.js FOLDER...
// Disguises real Python, JavaScript and Rust files found under the folders, and scores each against
// its original with no background.
import { median, randomStream } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import {
  buildKit,
  createDetector,
  type Detector,
  type Fingerprint,
  NEWEST_ALGORITHM_VERSION,
} from "@tallyproof/similarity";
import { type CorpusFile, readCorpus, submissionOf } from "../similarity/corpus.js";
import * as edit from "../similarity/disguises.js";
import type { Source } from "../similarity/disguises.js";

const FILES_PER_LANGUAGE = 30;
const random = randomStream("disguises");
const algorithmVersion = NEWEST_ALGORITHM_VERSION;
const plain = createDetector({ algorithmVersion });

const prints = new WeakMap<Source | Source[], Fingerprint>();

function score(a: Source, b: Source | Source[], detector: Detector = plain): number[] {
  const printOf = (side: Source | Source[]): Fingerprint => {
    const print = prints.get(side) ?? detector.fingerprint(submissionOf(...[side].flat()));
    prints.set(side, print);
    return print;
  };
  const result = detector.compare(printOf(a), printOf(b));
  return result.kind === "measured" ? [result.score] : [];
}

function rowsOf(files: readonly Source[], padding: readonly Source[]): Record<string, number[]> {
  const each = (disguise: (file: Source) => Source | Source[]): number[] =>
    files.flatMap((file) => score(file, disguise(file)));
  const allThree = (file: Source): Source => edit.reformat(edit.rename(edit.reorder(file, random)));
  const buried = (file: Source): Source =>
    edit.pad(edit.rename(edit.addDeadCode(file, 4, random)), padding, random);
  return {
    renamed: each(edit.rename),
    reformatted: each(edit.reformat),
    minified: each(edit.minify),
    reordered: each((file) => edit.reorder(file, random)),
    "split in five": each(edit.split),
    "renamed, reformatted, reordered": each(allThree),
    "the same, literals rewritten": each((file) => edit.rewriteLiterals(allThree(file), random)),
    "renamed, padded, dead code 1 in 4": each(buried),
    "all of these": each((file) => buried(edit.rewriteLiterals(allThree(file), random))),
    "dead code after every statement": each((file) => edit.addDeadCode(file, 1, random)),
    "renamed, as base64 of gzip": each((file) => edit.encode(edit.rename(file))),
    "in a notebook": each(edit.putInNotebook),
    "opaque share of the original": files.map(
      (file) => plain.fingerprint(submissionOf(file)).legibility?.opaqueShare ?? 1,
    ),
    unrelated: files.flatMap((a, index) => files.slice(0, index).flatMap((b) => score(a, b))),
    "strangers, 90% kit": files.flatMap((kit) => {
      const [a, b] = random.sample(padding, 2).map((own) => edit.buildOnKit(kit, own, random));
      const revisions = [submissionOf(kit)];
      const detector = createDetector({
        algorithmVersion,
        kit: buildKit({ revisions, algorithmVersion }),
      });
      return a && b ? score(a, b, detector) : [];
    }),
  };
}

/** So that a reader can see whether two files of the sample are related after all. */
function closestPair(files: readonly CorpusFile[]): string {
  const pairs = files.flatMap((a, index) =>
    files
      .slice(0, index)
      .map((b) => ({ paths: `${a.path} ${b.path}`, score: score(a, b)[0] ?? 0 })),
  );
  return pairs.reduce((best, pair) => (pair.score > best.score ? pair : best)).paths;
}

function spread(scores: readonly number[]): string {
  const figures = [Math.min(...scores), median(scores), Math.max(...scores)];
  return figures.map((figure) => figure.toFixed(2)).join("  ");
}

const table: Record<string, Record<string, string>> = {};
const corpus = readCorpus(process.argv.slice(2));
for (const [extension, found] of groupBy(corpus, (file) => file.extension)) {
  const files = random.shuffle(found);
  const padding = files.splice(Math.min(FILES_PER_LANGUAGE, files.length >> 1));
  if (files.length < 2) continue;
  console.log(`Most alike of the unrelated .${extension} files: ${closestPair(files)}`);
  for (const [row, scores] of Object.entries(rowsOf(files, padding))) {
    table[row] = { ...table[row], [`${files.length} .${extension}`]: spread(scores) };
  }
}
if (Object.keys(table).length === 0) {
  console.error("Pass folders that hold four or more .py, .js or .rs files of 20 to 150 KB.");
  process.exit(2);
}
console.log("Lowest, median and highest score");
console.table(table);
