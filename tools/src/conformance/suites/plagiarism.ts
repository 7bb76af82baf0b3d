import { DEFAULT_ORIGINALITY_RULES } from "@tallyproof/similarity";
import { backgroundOf, type LabelledPairs, scorePairs } from "../../similarity/labelled-pairs.js";
import { rankingQuality } from "../../similarity/ranking.js";
import type { Suite } from "../suite.js";

export default [
  {
    paths: (data) => data.list("plagiarism", /\.json\.gz$/),
    run(data, path) {
      const labelled = data.json(path) as LabelledPairs;
      const scored = scorePairs(labelled, backgroundOf(labelled.files));
      const { threshold } = DEFAULT_ORIGINALITY_RULES;
      const { auc, fpr, recall } = rankingQuality(scorePairs(labelled), threshold);
      const bare = { aucNoBackground: auc, fprNoBackground: fpr, recallNoBackground: recall };
      return { figures: { ...rankingQuality(scored, threshold), ...bare } };
    },
  },
] satisfies Suite[];
