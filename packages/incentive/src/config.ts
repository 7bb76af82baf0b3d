import { fields, validate } from "@tallyproof/core";
import { checkObject, checkOptions, isRecord, once } from "@tallyproof/core/internal";
import * as z from "zod";
import { type Burn, withBurn } from "./burn.js";
import { type CrownParams, crownParamsSchema } from "./king/crown-params.js";
import { kingOfTheHill } from "./king/king-of-the-hill.js";
import { kingOfTheHill2 } from "./king/king-of-the-hill-2.js";
import { DITTO_AUGUST, DITTO_JULY, type KingParams, kingParamsSchema } from "./king/params.js";
import type { Mechanism } from "./mechanism.js";
import { overlay } from "./params.js";
import { REDTEAM_LIVE, type RedTeamParams, redTeamParamsSchema } from "./redteam/params.js";
import { redTeamSoftmax } from "./redteam/redteam-softmax.js";
import { type RidgesParams, ridgesParamsSchema } from "./ridges/params.js";
import { ridgesRewards } from "./ridges/ridges-rewards.js";

/** The mechanisms and presets that a configuration can name. */
export const MECHANISM_NAMES = [
  "king-of-the-hill",
  "ditto-july",
  "ditto-august",
  "ridges",
  "redteam",
  "redteam-live",
  "king-of-the-hill@2",
] as const;
export type MechanismName = (typeof MECHANISM_NAMES)[number];

/** A mechanism as plain JSON: a name, changes to its parameters, and any burn. */
export type IncentiveConfig = { readonly burn?: Burn } & (
  | {
      readonly mechanism: "king-of-the-hill" | "ditto-july" | "ditto-august";
      readonly params?: Partial<KingParams>;
    }
  | { readonly mechanism: "king-of-the-hill@2"; readonly params?: Partial<CrownParams> }
  | { readonly mechanism: "ridges"; readonly params?: Partial<RidgesParams> }
  | { readonly mechanism: "redteam" | "redteam-live"; readonly params?: Partial<RedTeamParams> }
);

/** The schema of an {@link IncentiveConfig}. It refuses a misspelt parameter. */
export function incentiveConfigSchema(): z.ZodType<IncentiveConfig> {
  const burn = z.strictObject({ hotkey: z.string().min(1), share: fields.share() }).optional();
  return z.discriminatedUnion(
    "mechanism",
    [
      z.strictObject({
        mechanism: z.enum(["king-of-the-hill", "ditto-july", "ditto-august"]),
        params: kingParamsSchema().optional(),
        burn,
      }),
      z.strictObject({
        mechanism: z.literal("king-of-the-hill@2"),
        params: crownParamsSchema().optional(),
        burn,
      }),
      z.strictObject({
        mechanism: z.literal("ridges"),
        params: ridgesParamsSchema().optional(),
        burn,
      }),
      z.strictObject({
        mechanism: z.enum(["redteam", "redteam-live"]),
        params: redTeamParamsSchema().optional(),
        burn,
      }),
    ],
    `expected a mechanism, one of ${MECHANISM_NAMES.join(", ")}`,
  );
}

const schema = /* @__PURE__ */ once(incentiveConfigSchema);

/**
 * Builds the mechanism that a configuration describes.
 *
 * @throws {@link InputError} `INVALID_FIELD`, naming what is unknown or out of range.
 * @example
 * mechanismFromConfig({ mechanism: "ditto-august", params: { tiePooling: true } });
 */
export function mechanismFromConfig(config: IncentiveConfig): Mechanism {
  const checked = readConfig(config);
  const mechanism = renamed(checked.mechanism, build(checked));
  return checked.burn ? withBurn(mechanism, checked.burn) : mechanism;
}

/**
 * The same configuration with every parameter written out, so that no later default can move it.
 *
 * @throws as {@link mechanismFromConfig} does.
 */
export function resolveConfig(config: IncentiveConfig): IncentiveConfig {
  const checked = readConfig(config);
  const resolved = { ...checked, params: build(checked).params };
  return validate(schema(), resolved, "The incentive configuration");
}

function readConfig(config: IncentiveConfig): IncentiveConfig {
  const given = checkObject("config", config);
  // Null is absent, except that it clears a preset's shares.
  const clears = isRecord(given.params) && Reflect.get(given.params, "rankShares") === null;
  const params = { ...checkOptions("params", given.params), ...(clears && { rankShares: null }) };
  return validate(schema(), { ...given, params }, "The incentive configuration");
}

function build({ mechanism, params }: IncentiveConfig): Mechanism {
  switch (mechanism) {
    case "king-of-the-hill":
      return kingOfTheHill(params);
    case "king-of-the-hill@2":
      return kingOfTheHill2(params);
    case "ditto-july":
      return kingOfTheHill(overlay(DITTO_JULY, params));
    case "ditto-august":
      return kingOfTheHill(overlay(DITTO_AUGUST, params));
    case "ridges":
      return ridgesRewards(params);
    case "redteam":
      return redTeamSoftmax(params);
    case "redteam-live":
      return redTeamSoftmax(overlay(REDTEAM_LIVE, params));
  }
}

/** A result names the preset that was asked for, not the mechanism under it. */
function renamed(name: string, mechanism: Mechanism): Mechanism {
  return {
    name,
    params: mechanism.params,
    weigh: (entries, context) => ({ ...mechanism.weigh(entries, context), mechanism: name }),
  };
}
