import type { ProblemOutcome } from "@tallyproof/core";
import { checkKind, checkNumber, checkObject, clamp } from "@tallyproof/core/internal";
import { checkNames } from "../arguments.js";

/** One finished problem as Ridges records it. A field that is `null` is absent. */
export interface RidgesRun {
  readonly reward?: number | null;
  /** Each test's status, such as `pass`, `fail` or `skip`. */
  readonly tests?: readonly string[] | null;
  /** 1000 to 1999 are the agent's errors. Higher ones are the validator's or the platform's. */
  readonly errorCode?: number | null;
}

/** Reads one of Ridges' runs. A reward outranks the test list, and a skipped test is a failure. */
export function outcomeFromRidgesRun(problemId: string, run: RidgesRun): ProblemOutcome {
  checkKind("problemId", problemId, "text");
  const { reward, errorCode = null, tests: statuses } = checkObject("run", run);
  const tests = checkNames("tests", statuses ?? []);
  if (errorCode !== null) {
    checkNumber("errorCode", errorCode);
    const owner = errorCode >= 1000 && errorCode < 2000 ? "submission" : "infrastructure";
    const code = `ridges-${errorCode}`;
    const fault = { owner, code, message: `Ridges reported error ${errorCode}.` } as const;
    return { problemId, solved: false, score: 0, reason: code, fault };
  }
  const passed = tests.filter((status) => status === "pass").length / Math.max(1, tests.length);
  const score = clamp(checkNumber(`The reward of ${problemId}`, reward ?? passed), 0, 1);
  const solved = score === 1;
  return { problemId, solved, score, reason: solved ? "solved" : "tests-failed" };
}
