import * as z from "zod";

/** What a run asked of the frozen model, by the gateway's own count. Published, never scored. */
export interface ModelUsage {
  readonly model: string;
  readonly requests: number;
  readonly promptTokens: number;
  readonly outputTokens: number;
  readonly costUsd: number;
}

/** The schema of a {@link ModelUsage}. */
export function modelUsageSchema(): z.ZodType<ModelUsage> {
  const count = z.int().min(0);
  return z.object({
    model: z.string(),
    requests: count,
    promptTokens: count,
    outputTokens: count,
    costUsd: z.number().min(0),
  });
}
