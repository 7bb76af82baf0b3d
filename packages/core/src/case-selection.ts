import * as z from "zod";

/** Which families and tools a generated run has, and how much of each. */
export interface CaseSelection {
  /** Only the families of these names, or only the added ones. Default: all. */
  readonly families?: "own" | readonly string[];
  /** The scenes that a family writes, in place of its quota at any size. 0 leaves it out. */
  readonly quotas?: Readonly<Record<string, number>>;
  /** Only the tools of these names, or only the added ones. Default: all. */
  readonly tools?: "own" | readonly string[];
}

/** The most scenes that one family may write in a run. */
export const MAX_QUOTA = 1000;

/** The schema of a {@link CaseSelection}. */
export function caseSelectionSchema(): z.ZodType<CaseSelection> {
  const names = z.union(
    [z.literal("own"), z.array(z.string())],
    'expected "own" or a list of names',
  );
  return z.strictObject({
    families: names.optional(),
    quotas: z.record(z.string(), z.int().min(0).max(MAX_QUOTA)).optional(),
    tools: names.optional(),
  });
}
