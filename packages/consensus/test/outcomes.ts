import type { ProblemOutcome } from "@tallyproof/core";
import type { Evaluation } from "../src/index.js";

/** `p0`, `p1` and so on. */
export function problemIds(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `p${index}`);
}

/** `+` is solved, `-` unsolved, `x` the submission's fault and `!` the infrastructure's. */
export function outcome(problemId: string, mark: string): ProblemOutcome {
  const base = { problemId, solved: mark === "+", score: mark === "+" ? 1 : 0, reason: "test" };
  if (mark !== "x" && mark !== "!") return base;
  const owner = mark === "x" ? "submission" : "infrastructure";
  return { ...base, fault: { owner, code: "timeout", message: "" } };
}

/** One mark for each problem from `p0` on, as {@link outcome} reads them. `.` has not run. */
export function evaluation(validator: string, marks: string): Evaluation {
  const outcomes = [...marks].flatMap((mark, i) => (mark === "." ? [] : [outcome(`p${i}`, mark)]));
  return { validator, outcomes };
}
