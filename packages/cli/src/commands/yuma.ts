import { Command } from "@commander-js/extra-typings";
import {
  type EpochInput,
  type EpochResult,
  yumaEpochs,
  type YumaScenario,
  yumaScenarioFormat,
} from "@tallyproof/consensus";
import { InputError, parseJson } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import type { CliCommand } from "../command.js";
import { readInput } from "../files/read-input.js";
import { numberOption } from "../number-option.js";
import { settingOption } from "../setting-option.js";
import { yumaView } from "../views/yuma.js";
import { withSource } from "../with-source.js";

// Every epoch's bonds are kept for --json, and on a full subnet each set is near a megabyte.
const MAX_EPOCHS = 500;
const SCENARIO_FIELDS = ["$schema", "format", "formatVersion", "epochs"];

export const yumaCommand: CliCommand = (context) =>
  new Command("yuma")
    .description("compute the chain's emissions from stake and weights")
    .argument("<file>", "a scenario, or the input of one epoch, in JSON")
    .option(
      "--epochs <n>",
      "run this many; past the file's last, nothing changes but the clock",
      numberOption("--epochs", { min: 1, max: MAX_EPOCHS, integer: true }),
    )
    .option(
      "--set <name=value>",
      "change a hyperparameter in every epoch; repeatable",
      settingOption("--set"),
    )
    .action(async (file, options) => {
      const [first, ...later] = (await readScenario(file)).epochs;
      const count = options.epochs ?? later.length + 1;
      const withSettings = <Step extends Partial<EpochInput>>(step: Step): Step => ({
        ...step,
        params: { ...step.params, ...options.set },
      });
      const steps = Array.from({ length: count - 1 }, (_, index) =>
        withSettings(later[index] ?? {}),
      );

      const epochs: EpochResult[] = [];
      try {
        for (const epoch of yumaEpochs(withSettings(first), steps)) epochs.push(epoch);
      } catch (cause) {
        throw withSource(`${file}, epoch ${epochs.length + 1}`, cause);
      }
      const totalEmission = totalsOf(epochs);
      context.finish({
        json: { epochs, totalEmission },
        text: () => yumaView(epochs, totalEmission),
      });
    });

/** A file with no header may hold a scenario's fields, or just one epoch's. */
async function readScenario(path: string): Promise<YumaScenario> {
  const value = parseJson(await readInput(path), path);
  if (!isRecord(value)) return yumaScenarioFormat.validate(value, path);
  const { format, formatVersion } = yumaScenarioFormat;
  const fields = "epochs" in value ? value : { epochs: [value] };
  const file = "format" in value ? value : { format, formatVersion, ...fields };
  const scenario = yumaScenarioFormat.validate(file, path);

  // Dropping `params` or the like here would quietly give the payouts of another subnet.
  const stray = Object.keys(file).find((name) => !SCENARIO_FIELDS.includes(name));
  if (stray === undefined) return scenario;
  const problem = `${path} has ${JSON.stringify(stray)} beside "epochs", where it has no effect`;
  throw new InputError("INVALID_FIELD", `${problem}. Move it into the first epoch, or remove it.`);
}

function totalsOf(epochs: readonly EpochResult[]): string[] {
  const totals: bigint[] = [];
  for (const { emission } of epochs) {
    for (const [uid, rao] of emission.entries()) totals[uid] = (totals[uid] ?? 0n) + BigInt(rao);
  }
  return totals.map(String);
}
