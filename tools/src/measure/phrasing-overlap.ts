import { round6 } from "@tallyproof/core";
import { phrasingsOf, seedsNamed, shareSeen } from "../datasets/phrasings.js";

const learnt = phrasingsOf(1, seedsNamed("learnt", 200));
const newSeeds = seedsNamed("new", 50);
const version2 = phrasingsOf(2, newSeeds);

const figures = {
  version2Questions: round6(shareSeen(version2, learnt)),
  version2DistinctPhrasings: round6(shareSeen([...new Set(version2)], learnt)),
  controlVersion1Questions: round6(shareSeen(phrasingsOf(1, newSeeds), learnt)),
};
console.log(JSON.stringify(figures, null, 2));
