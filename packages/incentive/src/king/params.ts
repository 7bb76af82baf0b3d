import { fields, RUN_SIZES, type RunSize } from "@tallyproof/core";
import * as z from "zod";

/** The parameters of king of the hill. */
export interface KingParams {
  /** The lead that a challenger must beat, however small the noise. */
  readonly margin: number;
  /** `relative`: the margin is a share of the champion's score. */
  readonly marginKind: "relative" | "absolute";
  /** How many standard errors of the difference a lead must beat. 0 ignores noise. */
  readonly z: number;
  /** Limits the band to this share of what is left above the champion, so it can always fall. */
  readonly headroomCap: number | null;
  /** Multiplies the band by exp(-bandDecay × the champion's score above `bandDecayAbove`). */
  readonly bandDecay: number;
  readonly bandDecayAbove: number;
  /** The cap and the decay apply only between entries of this version or later. */
  readonly narrowFromVersion: number;
  /** Compare seed by seed where two entries share two or more `seedScores`. */
  readonly pairedSeeds: boolean;
  readonly championShare: number;
  /** How many runners-up split the rest equally. */
  readonly tailSize: number;
  /** A share for each rank, the champion's first. It replaces `championShare` and `tailSize`. */
  readonly rankShares: readonly number[] | null;
  /** Entries that tie average their shares. */
  readonly tiePooling: boolean;
  /** Which of an entry's scores must be positive, and orders the tail. */
  readonly rankBy: "score" | "confirmedScore";
  /** The least run that earns, for entries that give a `size`. */
  readonly minSize: RunSize;
  /** The least run that earns, for entries that give their `cases`. */
  readonly minCases: number;
  /** Which versions count when the context names none. */
  readonly versions: "highest" | "all";
  /**
   * `best-entry`: only an owner's best entry fights, as old as its earliest within the band.
   * `replay`: every entry fights when it arrives, and an owner is paid once.
   * `ignore`: every entry stands alone, for a ledger that was thinned beforehand.
   */
  readonly owners: "best-entry" | "replay" | "ignore";
}

/** Ditto's published rule, which is the default. */
export const PUBLISHED_KING: KingParams = {
  margin: 0.05,
  marginKind: "relative",
  z: 1.64,
  headroomCap: null,
  bandDecay: 0,
  bandDecayAbove: 0.6,
  narrowFromVersion: 0,
  pairedSeeds: false,
  championShare: 0.9,
  tailSize: 4,
  rankShares: null,
  tiePooling: false,
  rankBy: "score",
  minSize: "full",
  minCases: 100,
  versions: "highest",
  owners: "best-entry",
};

/** What Ditto's validators ran on 13 July 2026, as changes to the published rule. */
export const DITTO_JULY: Partial<KingParams> = { owners: "ignore" };

/** What Ditto's validators ran on 22 August 2026, as changes to the published rule. */
export const DITTO_AUGUST: Partial<KingParams> = {
  margin: 0.007,
  marginKind: "absolute",
  bandDecay: 2,
  narrowFromVersion: 6,
  pairedSeeds: true,
  rankShares: [0.65, 0.14, 0.1, 0.07, 0.04],
  rankBy: "confirmedScore",
  versions: "all",
  owners: "ignore",
};

export function kingParamsSchema(): z.ZodType<Partial<KingParams>> {
  const positiveShare = z.number().gt(0).max(1);
  return z
    .strictObject({
      margin: fields.share(),
      marginKind: z.enum(["relative", "absolute"]),
      z: z.number().min(0),
      headroomCap: z.number().min(0).lt(1).nullable(),
      bandDecay: z.number().min(0),
      bandDecayAbove: fields.share(),
      narrowFromVersion: z.int().min(0),
      pairedSeeds: z.boolean(),
      championShare: positiveShare,
      tailSize: z.int().min(0),
      rankShares: z.array(positiveShare).min(1).nullable(),
      tiePooling: z.boolean(),
      rankBy: z.enum(["score", "confirmedScore"]),
      minSize: z.enum(RUN_SIZES),
      minCases: z.int().min(0),
      versions: z.enum(["highest", "all"]),
      owners: z.enum(["best-entry", "replay", "ignore"]),
    })
    .partial();
}
