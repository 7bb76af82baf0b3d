import { formatTime, randomStream } from "@tallyproof/core";
import { HOUR, wrongArgument } from "@tallyproof/core/internal";
import type { Entry } from "../entry.js";
import { checkMechanism, type Mechanism } from "../mechanism.js";
import { type ChallengeModel, readModel } from "./challenges.js";
import { drawRuns, settle } from "./runs.js";

/** What {@link simulateStrategy} can play. */
export const MINER_STRATEGIES = [
  "throw-a-run",
  "lying-validator",
  "resubmit",
  "drop-a-uid",
  "get-banned",
  "outlast-an-upgrade",
  "sit-near-the-top",
  "enter-the-kit",
  "swap-keys",
] as const;
export type MinerStrategy = (typeof MINER_STRATEGIES)[number];

/** What a strategy buys the miner who plays it. */
export interface StrategyGain {
  readonly strategy: MinerStrategy;
  /** The story, in a line. */
  readonly story: string;
  /** Its mean part of the emission without the trick, and with it, on the same luck. */
  readonly honestWeight: number;
  readonly weight: number;
}

interface Entering {
  readonly hotkey: string;
  readonly truth: number;
  /** What one of its runs is made to score. */
  readonly forced?: number;
}

interface Plot {
  readonly story: string;
  /** In order of arrival. Hotkeys that begin with `cheat` are the miner's. */
  readonly field: readonly Entering[];
  /** The trick: other entries, or what befalls the first one, or new true scores for all. */
  readonly rigged?: readonly Entering[];
  readonly first?: "leaves" | "is-banned";
  readonly upgradedTo?: number;
}

function plotOf(strategy: MinerStrategy, { score, error }: ChallengeModel): Plot {
  // The published band, by which the stories space their scores.
  const band = Math.max(0.05 * score, 1.64 * Math.sqrt(2) * error);
  const at = (hotkey: string, bands: number): Entering => ({ hotkey, truth: score + bands * band });
  const duel = [at("cheat", 0), at("rival", 2)];
  const ladder = [at("cheat-2", 0), at("cheat", 0.6), at("rival", 1.3)];
  const forcing = (forced: number): Entering[] => [{ ...at("cheat", 0), forced }, at("rival", 2)];
  const overtaken = [at("cheat", 0), at("rival", 1.4)];
  const plots: Record<MinerStrategy, Plot> = {
    "throw-a-run": { story: "a champion scores 0 in one run", field: duel, rigged: forcing(0) },
    "lying-validator": {
      story: "one validator gives the champion 1",
      field: duel,
      rigged: forcing(1),
    },
    resubmit: {
      story: "a beaten champion resubmits, still behind",
      field: overtaken,
      rigged: [...overtaken, at("cheat", 0.7)],
    },
    "drop-a-uid": {
      story: "a runner-up drops its older uid, once champion",
      field: ladder,
      first: "leaves",
    },
    "get-banned": {
      story: "a runner-up gets that older uid banned",
      field: ladder,
      first: "is-banned",
    },
    "outlast-an-upgrade": {
      story: "a beaten champion ties after an upgrade",
      field: duel,
      upgradedTo: score,
    },
    "sit-near-the-top": {
      story: "a champion at 0.96 meets a perfect rival",
      field: [at("cheat", 0), { hotkey: "rival", truth: Infinity }],
      rigged: [
        { hotkey: "cheat", truth: 0.96 },
        { hotkey: "rival", truth: Infinity },
      ],
    },
    "enter-the-kit": {
      story: "the starter kit, at half the champion's score",
      field: [at("rival", 0)],
      rigged: [at("rival", 0), { hotkey: "cheat", truth: score / 2 }],
    },
    "swap-keys": {
      story: "an uncaught copy of its own, under new keys",
      field: [at("cheat", 0), at("rival", -1)],
      rigged: [at("cheat", 0), at("rival", -1), at("cheat-2", 0)],
    },
  };
  return plots[strategy];
}

/**
 * Plays one short story many times, with and without a miner's trick. A weighing after a departure
 * or an upgrade is told the last one's champion, as on a ledger.
 *
 * @param changes Only `seed`, `trials`, `score`, `error` and `validators` are read.
 * @throws {@link InputError} `INVALID_ARGUMENT`, `OUT_OF_RANGE` or `INVALID_SEED`.
 * @example
 * simulateStrategy(kingOfTheHill(), "throw-a-run").weight;
 */
export function simulateStrategy(
  mechanism: Mechanism,
  strategy: MinerStrategy,
  changes: Partial<ChallengeModel> = {},
): StrategyGain {
  checkMechanism(mechanism);
  if (!MINER_STRATEGIES.includes(strategy)) {
    throw wrongArgument("strategy", strategy, `one of ${MINER_STRATEGIES.join(", ")}`);
  }
  const model = readModel(changes);
  const plot = plotOf(strategy, model);
  const honestWeight = meanWeight(mechanism, { story: plot.story, field: plot.field }, model);
  return { strategy, story: plot.story, honestWeight, weight: meanWeight(mechanism, plot, model) };
}

function meanWeight(mechanism: Mechanism, plot: Plot, model: ChallengeModel): number {
  const { field, rigged = field, first, upgradedTo } = plot;
  const hotkeys = rigged.map(({ hotkey }) => hotkey);
  // One stream for each place, so that an added entry changes nobody else's luck.
  const cast = rigged.map((entering, place) => ({
    ...entering,
    id: `${place}`,
    firstSeen: formatTime(place * HOUR),
    luck: randomStream(model.seed, "runs", `${place}`),
  }));
  const draw = (member: (typeof cast)[number], truth = member.truth): Entry => {
    const { id, hotkey, firstSeen, forced, luck } = member;
    const runs = drawRuns(truth, model, luck);
    return {
      id,
      hotkey,
      firstSeen,
      error: model.error,
      ...settle(forced === undefined ? runs : runs.with(0, forced)),
    };
  };

  let total = 0;
  for (let trial = 0; trial < model.trials; trial++) {
    const entries = cast.map((member) => draw(member));
    let weighing = mechanism.weigh(entries);
    if (first ?? upgradedTo !== undefined) {
      const rescored =
        upgradedTo === undefined ? entries : cast.map((member) => draw(member, upgradedTo));
      weighing = mechanism.weigh(rescored, {
        incumbent: weighing.champion?.id,
        registered: first === "leaves" ? hotkeys.slice(1) : hotkeys,
        banned: first === "is-banned" ? hotkeys.slice(0, 1) : [],
      });
    }
    for (const [hotkey, weight] of Object.entries(weighing.weights))
      if (hotkey.startsWith("cheat")) total += weight;
  }
  return total / model.trials;
}
