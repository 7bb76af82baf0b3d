import { fields, RUN_SIZES } from "@tallyproof/core";
import * as z from "zod";
import type { KingParams } from "./params.js";

/** The parameters of `king-of-the-hill@2`. */
export interface CrownParams extends Pick<
  KingParams,
  | "margin"
  | "marginKind"
  | "z"
  | "championShare"
  | "tailSize"
  | "rankShares"
  | "minSize"
  | "minCases"
> {
  /** The band is at most this share of what is left above the champion, so it can always fall. */
  readonly headroomCap: number;
  /**
   * A score that earns nothing, such as the starter kit's. An entry must pass it by more than `z`
   * times its own error, or else the kit would be paid on every lucky run.
   */
  readonly floor: number;
}

/** The published 90%, 5% and noise band, with a crown that stays in reach. Any run size earns. */
export const CROWN_DEFAULTS: CrownParams = {
  margin: 0.05,
  marginKind: "relative",
  z: 1.64,
  headroomCap: 0.5,
  championShare: 0.9,
  tailSize: 4,
  rankShares: null,
  floor: 0,
  minSize: "small",
  minCases: 0,
};

export function crownParamsSchema(): z.ZodType<Partial<CrownParams>> {
  const positiveShare = z.number().gt(0).max(1);
  const belowOne = z.number().min(0).lt(1);
  return z
    .strictObject({
      margin: fields.share(),
      marginKind: z.enum(["relative", "absolute"]),
      z: z.number().min(0),
      headroomCap: belowOne,
      championShare: positiveShare,
      tailSize: z.int().min(0),
      rankShares: z.array(positiveShare).min(1).nullable(),
      floor: belowOne,
      minSize: z.enum(RUN_SIZES),
      minCases: z.int().min(0),
    })
    .partial();
}
