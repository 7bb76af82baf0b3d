import { fields, type ModelUsage, type ProblemOutcome } from "@tallyproof/core";
import { faultSchema, modelUsageSchema } from "@tallyproof/core/internal";
import type { TestCheck } from "@tallyproof/grader/test-results";
import * as z from "zod";
import type { UndoneChange } from "./grade/apply-patch.js";

/** A problem's outcome with its evidence. It names hidden tests: never show it to a miner. */
export interface ProblemResult extends ProblemOutcome {
  readonly explanation: string;
  /** How long the agent ran. The tests' time is left out, since a patch could signal through it. */
  readonly runTimeMs: number;
  /** What the agent asked of the model, if it had one. */
  readonly usage?: ModelUsage;
  /** Each required test. Empty if they were not run. */
  readonly checks: readonly TestCheck[];
  /** The patch's changes to protected paths. */
  readonly undone: readonly UndoneChange[];
  /** The diff, read as UTF-8. */
  readonly patch: string;
  /** The last 16 KiB of each log. */
  readonly logs: { readonly agent: string; readonly tests: string };
}

export function problemResultSchema(): z.ZodType<ProblemResult> {
  const check = z.object({
    name: z.string(),
    list: z.enum(["failToPass", "passToPass", "mustPass", "other"]),
    status: z.enum(["passed", "expected-failure", "skipped", "failed", "missing"]),
    passed: z.boolean(),
  });
  return z.object({
    problemId: z.string(),
    solved: z.boolean(),
    score: fields.share(),
    reason: z.string(),
    fault: faultSchema().optional(),
    explanation: z.string(),
    runTimeMs: z.number().min(0),
    usage: modelUsageSchema().optional(),
    checks: z.array(check),
    undone: z.array(z.object({ path: z.string(), action: z.enum(["restored", "removed"]) })),
    patch: z.string(),
    logs: z.object({ agent: z.string(), tests: z.string() }),
  });
}

/** A result without its evidence. */
export function outcomeOf(result: ProblemResult): ProblemOutcome {
  const { problemId, solved, score, reason, fault } = result;
  return { problemId, solved, score, reason, ...(fault && { fault }) };
}
