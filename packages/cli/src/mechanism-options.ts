import { Option } from "@commander-js/extra-typings";
import { parseJson, validate } from "@tallyproof/core";
import { type IncentiveConfig, MECHANISM_NAMES, type MechanismName } from "@tallyproof/incentive";
import { incentiveConfigSchema } from "@tallyproof/incentive/internal";
import { readInput } from "./files/read-input.js";
import { settingOption, type Settings } from "./setting-option.js";

/** The flags that choose a mechanism. Add each with `addOption`. */
export const mechanismOptions = {
  mechanism: new Option("--mechanism <name>", "the rule (default: king-of-the-hill)").choices(
    MECHANISM_NAMES,
  ),
  config: new Option("--config <file>", "the rule as JSON: mechanism, params and burn").conflicts(
    "mechanism",
  ),
  set: new Option("--set <name=value>", "change one parameter; repeatable").argParser(
    settingOption("--set"),
  ),
};

/** What {@link mechanismOptions} parse to. */
export interface MechanismFlags {
  readonly mechanism?: MechanismName;
  readonly config?: string;
  readonly set?: Settings;
}

/** The configuration that the flags describe. `usual` stands unless they name another mechanism. */
export async function chooseConfig(
  { mechanism, config, set }: MechanismFlags,
  usual: IncentiveConfig = { mechanism: "king-of-the-hill" },
): Promise<IncentiveConfig> {
  const schema = incentiveConfigSchema();
  let base = usual;
  if (config !== undefined)
    base = validate(schema, parseJson(await readInput(config), config), config);
  else if (mechanism !== undefined && mechanism !== usual.mechanism)
    base = { mechanism, burn: usual.burn };
  return validate(
    schema,
    { ...base, params: { ...base.params, ...set } },
    `--set for ${base.mechanism}`,
  );
}
