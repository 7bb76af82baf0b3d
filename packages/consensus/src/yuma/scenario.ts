import { defineFormat, type FileFormat } from "@tallyproof/core";
import * as z from "zod";
import type { EpochInput } from "./types.js";

/** A subnet over one or more epochs, as `tallyproof yuma` reads it. */
export interface YumaScenario {
  readonly format: "tallyproof/yuma-scenario";
  readonly formatVersion: 1;
  /** The first is whole, and each later one holds only what changes. */
  readonly epochs: readonly [EpochInput, ...Partial<EpochInput>[]];
}

/** Shapes only. Ranges depend on each other, so `yumaEpoch` checks them. */
function epochsSchema(): z.ZodType<YumaScenario["epochs"]> {
  const rao = z.union([z.string(), z.number()], "expected an amount of rao");
  const whole = z.number();
  const rows = z.array(z.array(z.tuple([whole, whole])));
  const params = z.strictObject({
    kappa: whole,
    bondsPenalty: whole,
    bondsMovingAverage: whole,
    yuma3: z.boolean(),
    liquidAlpha: z.boolean(),
    consensusMode: z.enum(["current", "previous", "auto"]),
    alphaLow: whole,
    alphaHigh: whole,
    alphaSigmoidSteepness: whole,
    tempo: whole,
    activityCutoffFactorMilli: whole,
    maxValidators: whole,
    commitReveal: z.boolean(),
    ownerUid: whole.nullable(),
    stakeThreshold: rao,
    taoWeight: rao,
  });
  const step = z
    .strictObject({
      alphaStake: z.array(rao),
      weights: rows,
      params: params.partial(),
      emission: rao,
      block: whole,
      lastEpochBlock: whole,
      taoStake: z.array(rao),
      registeredAt: z.array(whole),
      lastUpdate: z.array(whole),
      commitBlock: z.array(whole.nullable()),
      validatorPermit: z.array(z.boolean()),
      bonds: rows,
      previousConsensus: z.array(whole),
    })
    .partial();
  return z.tuple([step.required({ alphaStake: true, weights: true })], step);
}

/** Reads a {@link YumaScenario}. */
export const yumaScenarioFormat: FileFormat<YumaScenario> =
  /* @__PURE__ */ defineFormat<YumaScenario>("tallyproof/yuma-scenario", 1, () =>
    z.object({
      format: z.literal("tallyproof/yuma-scenario"),
      formatVersion: z.literal(1),
      epochs: epochsSchema(),
    }),
  );
