import { gradeTests, type TestCheck, type TestReport } from "@tallyproof/grader/test-results";
import type { LeftOut } from "../draft.js";

/** A commit's tests, by what the fix does to them. */
export interface SortedTests {
  readonly failToPass: readonly string[];
  readonly passToPass: readonly string[];
  readonly leftOut: readonly LeftOut[];
}

type PassRate = "always" | "never" | "sometimes";

/** Sorts tests by their results in several runs before the fix and several after it. */
export function sortTests(
  before: readonly TestReport[],
  after: readonly TestReport[],
): SortedTests {
  const names = [...new Set(after.flatMap(({ tests }) => tests.map(({ name }) => name)))].sort();
  const [passedBefore, passedAfter] = [passRates(before, names), passRates(after, names)];
  const failToPass: string[] = [];
  const passToPass: string[] = [];
  const leftOut: LeftOut[] = [];
  for (const name of names) {
    const [was, is] = [passedBefore(name), passedAfter(name)];
    if (was === "sometimes" || is === "sometimes") {
      leftOut.push({ name, reason: "flaky", explanation: "It passed in some runs only." });
    } else if (is === "never") {
      const explanation = "It does not pass even with the fix.";
      leftOut.push({ name, reason: "never-passes", explanation });
    } else (was === "always" ? passToPass : failToPass).push(name);
  }
  return { failToPass, passToPass, leftOut };
}

/** Reads each run as the grader will, so that a listed name means there what it meant here. */
function passRates(
  runs: readonly TestReport[],
  names: readonly string[],
): (name: string) => PassRate {
  const passedIn = (checks: readonly TestCheck[]): Set<string> =>
    new Set(checks.filter(({ passed }) => passed).map(({ name }) => name));
  const passes = runs.map((run) =>
    passedIn(gradeTests(run, { mustPass: names, mayFail: [] }).checks),
  );
  return (name) => {
    const count = passes.filter((passed) => passed.has(name)).length;
    return count === runs.length ? "always" : count === 0 ? "never" : "sometimes";
  };
}
