// Deletes each cue and lexicon entry of reader version 1 in turn, and lists those whose loss
// changes none of the frozen verdicts. It takes about two minutes.
// Usage: node tools/dist/measure/reader-mutation.js
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  type FrozenVerdict,
  frozenVerdicts,
  type Replayed,
} from "../../../packages/grader/test/frozen-verdicts.js";
import { readerMutants } from "../reader/mutants.js";
import { ROOT } from "../repository.js";

function notices({ expected, replay }: FrozenVerdict, mutant: Replayed): boolean {
  try {
    return !isDeepStrictEqual(replay(mutant), expected);
  } catch {
    return true;
  }
}

const frozen = frozenVerdicts(join(ROOT, "packages/grader/fixtures/release-1"));
const mutants = await readerMutants();
const survivors = mutants.entries.filter(({ text }, index) => {
  const mutant = mutants.without(index);
  const opening = text.split(" _")[0] ?? text;
  const likeliest = frozen.filter(({ input }) => input.includes(opening));
  return ![...likeliest, ...frozen].some((verdict) => notices(verdict, mutant));
});
for (const { text, list } of survivors) console.log(`${text}\t(in the list "${list[0]} …")`);
console.log(`${survivors.length} of ${mutants.entries.length} entries can go unnoticed.`);
