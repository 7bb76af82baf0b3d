// Usage: node tools/dist/measure/plagiarism.js FILE.json.gz...
// The detector on labelled pairs: with no background, with one that never saw the pair's task, and
// with each task left out in turn, to show how far a figure rests on any one of them.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseJson } from "@tallyproof/core";
import { DEFAULT_ORIGINALITY_RULES } from "@tallyproof/similarity";
import { backgroundOf, type LabelledPairs, scorePairs } from "../similarity/labelled-pairs.js";
import { rankingQuality, type ScoredPair } from "../similarity/ranking.js";

const qualityOf = (pairs: readonly ScoredPair[]): ReturnType<typeof rankingQuality> =>
  rankingQuality(pairs, DEFAULT_ORIGINALITY_RULES.threshold);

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
  console.table({
    "own files": qualityOf(scorePairs(labelled, backgroundOf(labelled.files))),
    "other tasks only": qualityOf(unseen),
    "no background": qualityOf(scorePairs(labelled)),
    "algorithm 1, no background": qualityOf(scorePairs(labelled, undefined, 1)),
  });
}
