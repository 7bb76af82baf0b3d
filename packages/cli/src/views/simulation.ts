import type { ChallengeOdds, StrategyGain, ValidatorGain } from "@tallyproof/incentive";
import { table } from "../terminal/table.js";
import { paragraphs, percent, plural } from "../terminal/text.js";

/** All that `simulate` finds. */
export interface Simulation {
  readonly mechanism: string;
  readonly params: object;
  readonly equal: ChallengeOdds;
  readonly copied: ChallengeOdds;
  readonly gains: readonly ChallengeOdds[];
  readonly resubmissions: readonly ChallengeOdds[];
  readonly strategies: readonly StrategyGain[];
  readonly dishonestValidators: readonly ValidatorGain[];
}

export function simulationView(simulation: Simulation): string {
  const { mechanism, equal, copied, gains, resubmissions, dishonestValidators } = simulation;
  const { score, error, validators, trials } = equal.model;
  const row = (label: string, odds: ChallengeOdds): string[] => [
    label,
    `${(100 * odds.winRate).toFixed(2)} ± ${(100 * odds.winRateError).toFixed(2)}%`,
    percent(odds.meanWeight),
  ];
  const challengers = [
    row("equal", equal),
    row(`a copy, caught ${percent(copied.model.caught)} of the time`, copied),
    ...gains.map((odds) =>
      row(`${odds.model.gain < 0 ? "worse" : "better"} by ${Math.abs(odds.model.gain)}`, odds),
    ),
    ...resubmissions.map((odds) =>
      row(`equal, submitted ${plural(odds.model.attempts, "time")}`, odds),
    ),
  ];
  const cheats = dishonestValidators.map(({ model, honestShare, dishonestShare, gain }) => [
    model.strategy,
    percent(model.stake),
    percent(honestShare),
    percent(dishonestShare),
    `${gain > 0 ? "+" : ""}${(100 * gain).toFixed(2)}%`,
  ]);
  return paragraphs(
    `Under ${mechanism}, against a champion whose true score is ${score}. Each score is the median of\n${plural(validators, "run")} with an error of ${error}, and each row is ${plural(trials, "trial")}.`,
    table(["the challenger is", "takes the crown", "mean weight"], challengers),
    "A miner who plays a trick gets this mean weight.",
    table(
      ["trick", "story", "without it", "with it"],
      simulation.strategies.map(({ strategy, story, honestWeight, weight }) => [
        strategy,
        story,
        percent(honestWeight),
        percent(weight),
      ]),
    ),
    "Under Yuma Consensus, a validator and its own idle miner get this part of the emission.",
    table(["strategy", "stake", "if honest", "cheating", "gain"], cheats),
  );
}
