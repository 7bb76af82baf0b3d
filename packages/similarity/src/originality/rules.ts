import { fields, validate } from "@tallyproof/core";
import { checkOptions } from "@tallyproof/core/internal";
import * as z from "zod";

/** How much the second comparison lets like behaviour add to like code. */
export interface MetadataRules {
  /** Code less alike than this is not strengthened, so metadata alone never rejects. */
  readonly minCodeSimilarity: number;
  /** The share of the distance from the code's similarity to 1 that equal tool calls cover. */
  readonly toolCallWeight: number;
  /** The same for equal run times. */
  readonly runTimeWeight: number;
  /** The same for equal scores. */
  readonly scoreWeight: number;
}

/** The parameters of the originality check. Plain JSON. */
export interface OriginalityRules {
  /** Strictly above this against another owner's work is too similar. */
  readonly threshold: number;
  /** The same against one's own earlier work. With null, that is not compared. */
  readonly ownWorkThreshold: number | null;
  /** The hour, in UTC, at which a day starts. */
  readonly dayStartHour: number;
  /** The second pool holds the scores within this of the new one, both ends included. */
  readonly scoreWindow: number;
  readonly metadata: MetadataRules;
}

/** RedTeam's published rules. The page gives no figures for `metadata`; those are ours. */
export const DEFAULT_ORIGINALITY_RULES: OriginalityRules = {
  threshold: 0.7,
  ownWorkThreshold: 0.9,
  dayStartHour: 0,
  scoreWindow: 0.1,
  metadata: { minCodeSimilarity: 0.5, toolCallWeight: 0.2, runTimeWeight: 0.1, scoreWeight: 0.1 },
};

/** The rules for harness and patch challenges, where miners climb by small resubmissions. */
export const RESUBMISSION_ORIGINALITY_RULES: OriginalityRules = {
  ...DEFAULT_ORIGINALITY_RULES,
  ownWorkThreshold: null,
};

/** Any of the rules. The others keep their defaults. */
export interface OriginalityOptions extends Partial<Omit<OriginalityRules, "metadata">> {
  readonly metadata?: Partial<MetadataRules>;
}

/** The schema of the rules, for use inside a policy or config. It fills in absent fields. */
export function originalityRulesSchema(defaults?: OriginalityRules): z.ZodType<OriginalityRules> {
  return schemaWith(originalityRules(defaults));
}

function schemaWith(defaults: OriginalityRules): z.ZodType<OriginalityRules> {
  const { metadata } = defaults;
  return z.strictObject({
    threshold: fields.share().default(defaults.threshold),
    ownWorkThreshold: fields.share().nullable().default(defaults.ownWorkThreshold),
    dayStartHour: z.int().min(0).max(23).default(defaults.dayStartHour),
    scoreWindow: z.number().min(0).default(defaults.scoreWindow),
    metadata: z
      .strictObject({
        minCodeSimilarity: z.number().gt(0).max(1).default(metadata.minCodeSimilarity),
        toolCallWeight: fields.share().default(metadata.toolCallWeight),
        runTimeWeight: fields.share().default(metadata.runTimeWeight),
        scoreWeight: fields.share().default(metadata.scoreWeight),
      })
      .refine(
        (rules) => rules.toolCallWeight + rules.runTimeWeight + rules.scoreWeight < 1,
        "expected weights that add up to less than 1",
      )
      .default(metadata),
  });
}

/**
 * Checks rules and fills in the defaults.
 *
 * @throws {@link InputError} `INVALID_FIELD`
 */
export function originalityRules(options: OriginalityOptions = {}): OriginalityRules {
  const { metadata, ...given } = checkOptions("rules", options);
  // The one null that has a meaning.
  if ((options as OriginalityOptions | null)?.ownWorkThreshold === null)
    Object.assign(given, { ownWorkThreshold: null });
  const rules = { ...given, metadata: checkOptions("rules.metadata", metadata) };
  return validate(schemaWith(DEFAULT_ORIGINALITY_RULES), rules, "The originality rules");
}
