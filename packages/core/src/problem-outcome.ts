import * as z from "zod";
import { type Fault, faultSchema } from "./fault.js";
import { fields } from "./format.js";

/** How one agent did on one patch problem, for one validator. Hidden from miners. */
export interface ProblemOutcome {
  readonly problemId: string;
  /** Every required test passed. Stages and consensus count this. */
  readonly solved: boolean;
  /** The fraction of the required tests that passed. */
  readonly score: number;
  /** A stable reason, such as `tests-failed`. */
  readonly reason: string;
  /** With infrastructure's fault the problem has no result yet, whatever the rest says. */
  readonly fault?: Fault;
}

/** The schema of a {@link ProblemOutcome}. */
export function problemOutcomeSchema(): z.ZodType<ProblemOutcome> {
  return z.object({
    problemId: z.string(),
    solved: z.boolean(),
    score: fields.share(),
    reason: z.string(),
    fault: faultSchema().optional(),
  });
}
