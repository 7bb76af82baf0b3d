import { fields } from "@tallyproof/core";
import * as z from "zod";

/** The parameters of RedTeam's weights. */
export interface RedTeamParams {
  /** An entry with a similarity above this is not accepted. */
  readonly maxSimilarity: number;
  /** An entry with a score below this is not accepted. */
  readonly minScore: number;
  /** When false, a similarity of exactly 0 is taken as a failed comparison and earns nothing. */
  readonly zeroSimilarityEarns: boolean;
  /** The lower, the more goes to the best. */
  readonly temperature: number;
  /** The slow decay of a score until it starts to fade. */
  readonly decayPerDay: number;
  /** The age at which a score starts to fade. */
  readonly fadeAfterDays: number;
  /** How long it then takes to reach 0. */
  readonly fadeDays: number;
  /** With `before-decay`, a miner's old best entry blocks its newer ones even once it has faded. */
  readonly pickBest: "after-decay" | "before-decay";
  /** The weight of each challenge, by name. Null weighs alike all that entries name. */
  readonly challenges: Readonly<Record<string, number>> | null;
}

/** RedTeam's formulas under its published threshold. */
export const REDTEAM_DEFAULTS: RedTeamParams = {
  maxSimilarity: 0.7,
  minScore: 0.4,
  zeroSimilarityEarns: true,
  temperature: 0.2,
  decayPerDay: 0.002,
  fadeAfterDays: 10,
  fadeDays: 5,
  pickBest: "after-decay",
  challenges: null,
};

/** What RedTeam's code did in August 2026, as changes to the defaults. */
export const REDTEAM_LIVE: Partial<RedTeamParams> = {
  maxSimilarity: 0.6,
  zeroSimilarityEarns: false,
  pickBest: "before-decay",
};

export function redTeamParamsSchema(): z.ZodType<Partial<RedTeamParams>> {
  return z
    .strictObject({
      maxSimilarity: fields.share(),
      minScore: fields.share(),
      zeroSimilarityEarns: z.boolean(),
      temperature: z.number().gt(0),
      decayPerDay: z.number().min(0),
      fadeAfterDays: z.number().min(0),
      fadeDays: z.number().gt(0),
      pickBest: z.enum(["after-decay", "before-decay"]),
      challenges: z.record(z.string(), z.number().gt(0)).nullable(),
    })
    .partial();
}
