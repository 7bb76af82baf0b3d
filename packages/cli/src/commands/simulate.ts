import { Command } from "@commander-js/extra-typings";
import type { NumberRange } from "@tallyproof/core/internal";
import {
  type ChallengeModel,
  type IncentiveConfig,
  mechanismFromConfig,
  MINER_STRATEGIES,
  simulateChallenge,
  simulateDishonestValidator,
  simulateStrategy,
} from "@tallyproof/incentive";
import { DEFAULT_CHALLENGE_MODEL, DEFAULT_VALIDATOR_MODEL } from "@tallyproof/incentive/internal";
import type { CliCommand } from "../command.js";
import { chooseConfig, mechanismOptions } from "../mechanism-options.js";
import { numberOption } from "../number-option.js";
import { settingOption } from "../setting-option.js";
import { type Simulation, simulationView } from "../views/simulation.js";

const SHARE = { min: 0, max: 1 };
const COUNT = { min: 1, integer: true };
const GAINS = [0.02, 0.05, 0.1];
const STRATEGIES = ["self-dealing", "copying"] as const;
const usual = { ...DEFAULT_VALIDATOR_MODEL, ...DEFAULT_CHALLENGE_MODEL };

function listOption(flag: string, range: NumberRange): (text: string) => number[] {
  return (text) => text.split(",").map(numberOption(flag, range));
}

/** Ditto's platform keeps one entry for each owner before its validators see the ledger. */
function onWholeHistory(config: IncentiveConfig): IncentiveConfig {
  if (config.mechanism !== "ditto-july" && config.mechanism !== "ditto-august") return config;
  return { ...config, params: { owners: "best-entry", ...config.params } };
}

export const simulateCommand: CliCommand = (context) =>
  new Command("simulate")
    .description("try a mechanism against luck, copies, miners' tricks and a dishonest validator")
    .addOption(mechanismOptions.mechanism)
    .addOption(mechanismOptions.config)
    .addOption(mechanismOptions.set)
    .option("--seed <seed>", "any text", usual.seed)
    .option("--trials <n>", "trials for each row", numberOption("--trials", COUNT), usual.trials)
    .option("--score <x>", "the champion's true score", numberOption("--score", SHARE), usual.score)
    .option(
      "--error <x>",
      "the standard error of one run",
      numberOption("--error", SHARE),
      usual.error,
    )
    .option(
      "--validators <n>",
      "runs in each median",
      numberOption("--validators", COUNT),
      usual.validators,
    )
    .option(
      "--gain <list>",
      `true gains to try (default: ${GAINS.join()})`,
      listOption("--gain", { min: -1, max: 1 }),
    )
    .option(
      "--attempts <list>",
      "numbers of submissions to try",
      listOption("--attempts", COUNT),
      [5, 20],
    )
    .option(
      "--caught <share>",
      "how often a copy is assumed to be caught",
      numberOption("--caught", SHARE),
      0.9,
    )
    .option(
      "--stake <list>",
      "the dishonest validator's shares of stake",
      listOption("--stake", SHARE),
      [0.1, 0.4, 0.51],
    )
    .option(
      "--lag <n>",
      "epochs by which a copied consensus is old",
      numberOption("--lag", COUNT),
      usual.lag,
    )
    .option(
      "--yuma <name=value>",
      "change a hyperparameter of the chain; repeatable",
      settingOption("--yuma"),
    )
    .action(async (options) => {
      const { seed, trials, score, error, validators, lag, yuma: params } = options;
      const mechanism = mechanismFromConfig(onWholeHistory(await chooseConfig(options)));
      const gains = options.gain ?? GAINS.filter((gain) => score + gain <= 1);
      // These are quick, so a bad hyperparameter is refused before the long part.
      const dishonestValidators = STRATEGIES.flatMap((strategy) =>
        options.stake.map((stake) =>
          simulateDishonestValidator({ seed, strategy, stake, lag, params }),
        ),
      );

      const rows = 2 + gains.length + options.attempts.length + MINER_STRATEGIES.length;
      let done = 0;
      function odds(change: Partial<ChallengeModel>): Simulation["equal"] {
        const result = simulateChallenge(mechanism, {
          seed,
          trials,
          score,
          error,
          validators,
          ...change,
        });
        context.progress("Simulating", ++done, rows);
        return result;
      }
      const simulation: Simulation = {
        mechanism: mechanism.name,
        params: mechanism.params,
        equal: odds({}),
        copied: odds({ caught: options.caught }),
        gains: gains.map((gain) => odds({ gain })),
        resubmissions: options.attempts.map((attempts) => odds({ attempts })),
        strategies: MINER_STRATEGIES.map((strategy) => {
          const gain = simulateStrategy(mechanism, strategy, {
            seed,
            trials,
            score,
            error,
            validators,
          });
          context.progress("Simulating", ++done, rows);
          return gain;
        }),
        dishonestValidators,
      };
      context.finish({ json: simulation, text: () => simulationView(simulation) });
    });
