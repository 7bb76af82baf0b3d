import type { Difference } from "./differences.js";

/** The answer to "is this report true?", from `verifyRun` or `verifyDittoRun`. */
export interface RunCheck<Reason extends string = string> {
  /** `not-checked`: nothing was found wrong, but the report does not follow from what is at hand. */
  readonly status: "holds" | "differs" | "not-checked";
  readonly reason: Reason;
  /** One or two sentences for a person. */
  readonly explanation: string;
  /** First the cases, and then the totals. Wording that is meant for people is never among them. */
  readonly differences: readonly Difference[];
}

/** The verdict on a report that was compared with the recomputed one. */
export function checkOf(
  differences: readonly Difference[],
): RunCheck<"matches" | "report-differs"> {
  const [first] = differences;
  if (!first) {
    const explanation = "The report matches in every case, to the last digit.";
    return { status: "holds", reason: "matches", explanation, differences };
  }
  const count = differences.length === 1 ? "1 field" : `${differences.length} fields`;
  const where =
    first.caseId === undefined
      ? "Every case agrees"
      : `The first case that differs is ${first.caseId}`;
  const explanation = `The report differs from the recomputed one in ${count}. ${where}.`;
  return { status: "differs", reason: "report-differs", explanation, differences };
}

/** The verdict on a report of another seed, which differs everywhere and may be honest all the same. */
export function ofAnotherSeed(own: string, published: string): RunCheck<"other-run"> {
  return {
    status: "differs",
    reason: "other-run",
    explanation: `It is the report of another run: its seed is ${published}, not ${own}.`,
    differences: [{ field: "seed", recomputed: own, published }],
  };
}
