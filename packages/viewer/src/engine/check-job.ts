import {
  checkScore,
  harnessRules,
  type ObjectReader,
  patchRules,
  patchRulesV2,
  type ScoreCheck,
  type ScoreJob,
} from "@tallyproof/ledger";
import { type InputFile, readBytes } from "./input.js";

export const harness = harnessRules();

/** The page never loads code, so these are all the rules that it has. */
export const challenges = [harness, patchRules, patchRulesV2];

/** The evidence and the assets that a score is graded from, by hash, as far as they are here. */
export type JobFiles = ReadonlyMap<string, InputFile | undefined>;

/** Checks one score. It is given all that it needs, so any thread can do it. */
export type JobChecker = (job: ScoreJob, files: JobFiles) => Promise<ScoreCheck>;

export function readerOf(files: JobFiles): ObjectReader {
  return async (hash) => {
    const file = files.get(hash);
    return file && readBytes(file);
  };
}

export const checkJob: JobChecker = (job, files) =>
  checkScore(job, { challenges, readObject: readerOf(files) });
