// Usage: node tools/dist/measure/plagiarism.js FILE.json.gz...
// The detector on labelled pairs: with no background, with one that never saw the pair's task, and
// with tasks left out or drawn at random, to show how far a figure rests on which they are.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseJson, randomStream } from "@tallyproof/core";
import { DEFAULT_ORIGINALITY_RULES } from "@tallyproof/similarity";
import { backgroundOf, type LabelledPairs, scorePairs } from "../similarity/labelled-pairs.js";
import { rankingQuality, type ScoredPair } from "../similarity/ranking.js";

const qualityOf = (pairs: readonly ScoredPair[]): ReturnType<typeof rankingQuality> =>
  rankingQuality(pairs, DEFAULT_ORIGINALITY_RULES.threshold);

const DRAWS = 1000;

/**
 * Where the figures of as many other tasks would fall four times in five. Tasks are drawn twice
 * over, since these ones are a sample too.
 */
function rangesOf(tasks: readonly (readonly ScoredPair[])[]): string {
  const random = randomStream("tasks");
  const drawn = (from: typeof tasks): typeof tasks => from.map(() => random.pick(from));
  const draws = Array.from({ length: DRAWS }, () => qualityOf(drawn(drawn(tasks)).flat()));
  const rangeOf = (figure: "fpr" | "recall"): string => {
    const sorted = draws.map((draw) => draw[figure]).sort((a, b) => a - b);
    return `${figure} ${sorted[DRAWS * 0.1]} to ${sorted[DRAWS * 0.9]}`;
  };
  return `${rangeOf("fpr")}, ${rangeOf("recall")}`;
}

for (const path of process.argv.slice(2)) {
  const labelled = parseJson(gunzipSync(readFileSync(path)), path) as LabelledPairs;
  const tasks = [...new Set(labelled.files.map(({ task }) => task))].map((name) => ({
    inside: { ...labelled, files: labelled.files.filter(({ task }) => task === name) },
    outside: { ...labelled, files: labelled.files.filter(({ task }) => task !== name) },
  }));
  const unseen = tasks.flatMap(({ inside, outside }) =>
    scorePairs(inside, backgroundOf(outside.files)),
  );
  const aucs = tasks.map(
    ({ outside }) => qualityOf(scorePairs(outside, backgroundOf(outside.files))).auc,
  );
  console.log(`${basename(path)}: AUC ${Math.min(...aucs)} to ${Math.max(...aucs)} less one task`);
  const plain = tasks.map(({ inside }) => scorePairs(inside));
  console.log(`Other tasks, no background: ${rangesOf(plain)}`);
  console.table({
    "own files": qualityOf(scorePairs(labelled, backgroundOf(labelled.files))),
    "other tasks only": qualityOf(unseen),
    "no background": qualityOf(plain.flat()),
    "algorithm 1, no background": qualityOf(scorePairs(labelled, undefined, 1)),
  });
}
