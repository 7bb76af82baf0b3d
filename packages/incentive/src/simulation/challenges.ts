import { formatTime, randomStream } from "@tallyproof/core";
import { checkNumber, checkOptions, HOUR } from "@tallyproof/core/internal";
import type { Entry } from "../entry.js";
import { checkMechanism, type Mechanism } from "../mechanism.js";
import { drawRuns, settle } from "./runs.js";

/** A champion and one challenger, each scored by the median of noisy runs. */
export interface ChallengeModel {
  readonly seed: string;
  readonly trials: number;
  /** The champion's true score. */
  readonly score: number;
  /** The standard deviation of one run, which is also the error that a run reports. */
  readonly error: number;
  /** How many runs go into each median. */
  readonly validators: number;
  /** The challenger's true score minus the champion's. 0 is an equal, or a copy that nobody caught. */
  readonly gain: number;
  /** How often the challenger submits the same work. */
  readonly attempts: number;
  /** The chance that each submission is marked as a copy. */
  readonly caught: number;
}

/** What {@link simulateChallenge} assumes unless told otherwise. */
export const DEFAULT_CHALLENGE_MODEL: ChallengeModel = {
  seed: "1",
  trials: 10_000,
  score: 0.6,
  error: 0.03,
  validators: 3,
  gain: 0,
  attempts: 1,
  caught: 0,
};

/** How a challenger fared over many trials. */
export interface ChallengeOdds {
  readonly model: ChallengeModel;
  /** The share of trials in which it ended as champion. */
  readonly winRate: number;
  /** The standard error of `winRate`. */
  readonly winRateError: number;
  /** Its mean part of the emission. */
  readonly meanWeight: number;
}

const CHAMPION = "champion";
const CHALLENGER = "challenger";
const MAX_RUNS = 100_000_000;

/**
 * Finds how often a challenger takes the crown under any mechanism. Noise is normal and independent
 * between runs. The same seed gives the same runs, so mechanisms are compared on equal luck.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` or `INVALID_SEED`.
 * @example
 * simulateChallenge(kingOfTheHill(), { attempts: 20 }).winRate; // what resubmitting buys
 */
export function simulateChallenge(
  mechanism: Mechanism,
  changes: Partial<ChallengeModel> = {},
): ChallengeOdds {
  checkMechanism(mechanism);
  const model = readModel(changes);
  const { seed, trials, score, gain, attempts, caught } = model;
  const luck = randomStream(seed, "runs");
  const detection = randomStream(seed, "detection");
  const times = Array.from({ length: attempts + 1 }, (_, hour) => formatTime(hour * HOUR));
  const context = { now: times.at(-1) };

  /** The champion comes first, and the challenger's submissions follow an hour apart. */
  function drawEntry(firstSeen: string, index: number): Entry {
    const hotkey = index === 0 ? CHAMPION : CHALLENGER;
    const median = settle(drawRuns(index === 0 ? score : score + gain, model, luck));
    const duplicateOf = index > 0 && detection.chance(caught) ? "0" : undefined;
    const { error } = model;
    return {
      id: String(index),
      hotkey,
      firstSeen,
      score: median.score,
      error,
      spread: median.spread,
      duplicateOf,
    };
  }

  let wins = 0;
  let weight = 0;
  for (let trial = 0; trial < trials; trial++) {
    const weighing = mechanism.weigh(times.map(drawEntry), context);
    if (weighing.champion?.hotkey === CHALLENGER) wins++;
    weight += weighing.weights[CHALLENGER] ?? 0;
  }
  const winRate = wins / trials;
  const winRateError = Math.sqrt((winRate * (1 - winRate)) / trials);
  return { model, winRate, winRateError, meanWeight: weight / trials };
}

/** Checks changes to the model, and lays them over the default one. */
export function readModel(changes: Partial<ChallengeModel>): ChallengeModel {
  const model = { ...DEFAULT_CHALLENGE_MODEL, ...checkOptions("changes", changes) };
  const count = { min: 1, integer: true };
  const share = { min: 0, max: 1 };
  const runs =
    checkNumber("trials", model.trials, count) *
    checkNumber("validators", model.validators, count) *
    checkNumber("attempts", model.attempts, count);
  checkNumber("trials × validators × attempts", runs, { max: MAX_RUNS });
  checkNumber("score", model.score, share);
  checkNumber("error", model.error, share);
  checkNumber("caught", model.caught, share);
  checkNumber("gain", model.gain);
  checkNumber("score + gain", model.score + model.gain, share);
  return model;
}
