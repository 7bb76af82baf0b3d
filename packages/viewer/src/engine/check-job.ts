import {
  checkScore,
  harnessRules,
  patchRules,
  type ScoreCheck,
  type ScoreJob,
} from "@tallyproof/ledger";
import { type InputFile, readBytes } from "./input.js";

export const harness = harnessRules();

/** The page never loads code, so these are all the rules that it has. */
export const challenges = [harness, patchRules];

/** Checks one score. It is given all that it needs, so any thread can do it. */
export type JobChecker = (job: ScoreJob, evidence: InputFile | undefined) => Promise<ScoreCheck>;

export const checkJob: JobChecker = (job, evidence) =>
  checkScore(job, { challenges, readObject: async () => evidence && readBytes(evidence) });
