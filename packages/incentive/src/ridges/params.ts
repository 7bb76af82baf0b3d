import * as z from "zod";

/** The parameters of Ridges' rewards. */
export interface RidgesParams {
  /** The gain over the leader's score that is approved, as a share of it. It is worth one unit. */
  readonly minGain: number;
  /** The saving on the leader's cost that is approved at no lower score. It is worth one unit. */
  readonly minSaving: number;
  /** A reward is doubled when the leader has stood for this long. */
  readonly scaleHours: number;
  /** A reward halves in this time. */
  readonly halfLifeHours: number;
}

/** The values that Ridges runs with. */
export const RIDGES_DEFAULTS: RidgesParams = {
  minGain: 0.03,
  minSaving: 0.06,
  scaleHours: 12,
  halfLifeHours: 336,
};

export function ridgesParamsSchema(): z.ZodType<Partial<RidgesParams>> {
  return z
    .strictObject({
      minGain: z.number().gt(0),
      minSaving: z.number().gt(0).lt(1),
      scaleHours: z.number().gt(0),
      halfLifeHours: z.number().gt(0),
    })
    .partial();
}
