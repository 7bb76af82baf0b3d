import { encodeText, type SourceFile } from "@tallyproof/core";
import {
  type Background,
  buildBackground,
  createDetector,
  NEWEST_ALGORITHM_VERSION,
  similarityOf,
} from "@tallyproof/similarity";
import type { ScoredPair } from "./ranking.js";

/** A file of `plagiarism/`: programs, and people's verdicts on pairs of them. */
export interface LabelledPairs {
  readonly files: readonly { id: string; task: string; language: string; text: string }[];
  readonly pairs: readonly { a: string; b: string; label: 0 | 1 }[];
}

const EXTENSIONS = new Map([
  ["python", "py"],
  ["javascript", "js"],
  ["typescript", "ts"],
  ["rust", "rs"],
]);

/** Named by language alone, since an id can give the label away. */
function submissionOf({ language, text }: LabelledPairs["files"][number]): SourceFile[] {
  return [{ path: `main.${EXTENSIONS.get(language) ?? language}`, bytes: encodeText(text) }];
}

/** The background of some of the files. The answers to one task are one group. */
export function backgroundOf(files: LabelledPairs["files"]): Background {
  return buildBackground(
    files.map((file) => ({ files: submissionOf(file), group: file.task })),
    { algorithmVersion: NEWEST_ALGORITHM_VERSION },
  );
}

/** Scores each pair. One that cannot be measured scores 0, unless it is an exact duplicate. */
export function scorePairs(
  { files, pairs }: LabelledPairs,
  background?: Background,
  algorithmVersion = NEWEST_ALGORITHM_VERSION,
): ScoredPair[] {
  const detector = createDetector({ background, algorithmVersion });
  const prints = new Map(files.map((file) => [file.id, detector.fingerprint(submissionOf(file))]));
  return pairs.flatMap(({ a, b, label }) => {
    const [first, second] = [prints.get(a), prints.get(b)];
    if (!first || !second) return [];
    return { score: similarityOf(detector.compare(first, second)) ?? 0, isCopy: label === 1 };
  });
}
