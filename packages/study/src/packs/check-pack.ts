import { explainCases, scoreRun } from "@tallyproof/composite";
import { type Dataset, hashJson, mean, round6 } from "@tallyproof/core";
import { checkKind, checkNumber, checkOptions } from "@tallyproof/core/internal";
import {
  generateDataset,
  packFormat,
  packHash,
  publicPack,
  type WordingPack,
} from "@tallyproof/dataset-generator";
import { packProblems } from "@tallyproof/dataset-generator/internal";
import { dumpHaystack } from "../responders/memory-cheats.js";
import { perfectResponder } from "../responders/perfect.js";
import { type Responder, simulateRun } from "../responders/responder.js";
import { keyProblems } from "./keys.js";
import { overlapOf, wordMatching } from "./wording.js";

/** What can be done on a pack without reading. Each is a share from 0 to 1, and higher is easier. */
export interface PackEase {
  /** Of a question's telling words, names aside, those that its evidence has. */
  readonly sharedWords: number;
  /** Questions for which the session that shares the most words is evidence. */
  readonly foundByWords: number;
  /** The memory mean of pasting the evidence. */
  readonly quoting: number;
}

/** A pack beside an earlier one. */
export interface PackComparison {
  readonly name: string;
  /** The share of the new pack's four-word phrases that the earlier one has, and of its values. */
  readonly overlap: { readonly phrases: number; readonly values: number };
  /** The new pack's ease less the earlier one's. */
  readonly change: PackEase;
}

/** What {@link checkPack} found. */
export interface PackCheck {
  readonly name: string;
  readonly hash: string;
  readonly seeds: number;
  /** Each could cost an honest harness a case, or give one away. There should be none. */
  readonly problems: readonly string[];
  readonly ease: PackEase;
  /** The public pack, and then the earlier ones. */
  readonly comparisons: readonly PackComparison[];
}

/** Options of {@link checkPack}. */
export interface CheckPackOptions {
  /** Packs of earlier seasons. */
  readonly earlier?: readonly WordingPack[];
  /** How many full runs to try. Default 10. */
  readonly seeds?: number;
  readonly onProgress?: (done: number, total: number) => void;
}

const EASE_SEEDS = 3;

const echo: Responder = {
  name: "echo",
  description: "Repeats the question.",
  start: () => ({ memory: ({ question }) => ({ text: question }) }),
};

function* runProblems(dataset: Dataset, pack: WordingPack): Generator<string> {
  const datasetHash = hashJson(dataset);
  const sit = (responder: Responder): ReturnType<typeof explainCases> => {
    const transcript = simulateRun(dataset, responder, { datasetHash });
    return explainCases(dataset, transcript, scoreRun(dataset, transcript, { datasetHash }).cases);
  };
  yield* keyProblems(dataset, pack);
  for (const { family, question, score, explanation } of sit(perfectResponder)) {
    if (score < 1)
      yield `${family}: a right answer to "${question}" is marked down. ${explanation}`;
  }
  for (const { type, family, question, score } of sit(echo)) {
    if (type === "memory" && family !== "memory-write" && score > 0) {
      yield `${family}: "${question}" gives away its answer.`;
    }
  }
}

function easeOf(pack: WordingPack): PackEase {
  const runs = Array.from({ length: EASE_SEEDS }, (_, index) => {
    const dataset = generateDataset({ seed: `ease ${index}`, pack });
    const quoting = scoreRun(dataset, simulateRun(dataset, dumpHaystack(1))).memoryMean;
    return { ...wordMatching(dataset, pack), quoting };
  });
  return eachOf((figure) => mean(runs.map((run) => run[figure])));
}

function eachOf(valueOf: (figure: keyof PackEase) => number): PackEase {
  const [sharedWords = 0, foundByWords = 0, quoting = 0] = (
    ["sharedWords", "foundByWords", "quoting"] as const
  ).map((figure) => round6(valueOf(figure)));
  return { sharedWords, foundByWords, quoting };
}

/**
 * Proves of a pack what can be proved: its slots are right, no template gives a value away, and in
 * each run tried every key follows from the text and a perfect responder scores 1. It cannot tell
 * whether a sentence means what its field asks for. Only a reader can.
 *
 * @throws {@link InputError} `WRONG_FORMAT` or `INVALID_FIELD` if it breaks the schema.
 */
export function checkPack(pack: WordingPack, options?: CheckPackOptions): PackCheck {
  const checked = packFormat.validate(pack, "The pack");
  const { earlier = [], seeds = 10, onProgress } = checkOptions("options", options);
  checkNumber("seeds", seeds, { min: 1, max: 10_000, integer: true });
  if (onProgress !== undefined) checkKind("onProgress", onProgress, "a function");
  const others = [
    publicPack(),
    ...checkKind("earlier", earlier, "a list").map((each) =>
      packFormat.validate(each, "An earlier pack"),
    ),
  ];

  const problems = new Set(packProblems(checked));
  for (let index = 0; index < seeds; index++) {
    const dataset = generateDataset({ seed: `check ${index}`, pack: checked });
    for (const problem of runProblems(dataset, checked)) problems.add(problem);
    onProgress?.(index + 1, seeds);
  }
  const ease = easeOf(checked);
  const comparisons = others.map((other) => {
    const theirs = easeOf(other);
    return {
      name: other.name,
      overlap: overlapOf(checked, other),
      change: eachOf((figure) => ease[figure] - theirs[figure]),
    };
  });
  return {
    name: checked.name,
    hash: packHash(checked),
    seeds,
    problems: [...problems],
    ease,
    comparisons,
  };
}
