import { expect, test } from "vitest";
import { reportWith } from "../test/reports.js";
import { familyStatistics } from "./index.js";

function run(means: Record<string, number>) {
  const families = Object.entries(means).map(([family, mean]) => ({
    ...({ type: "memory", standardError: 0 } as const),
    ...{ family, mean, cases: family === "bulk" ? 100 : 1 },
  }));
  return reportWith("1", { families });
}

test("tells a family that ranks harnesses from one that is solved or backwards", () => {
  const statistics = familyStatistics([
    run({ bulk: 0.2, sharp: 0, solved: 1, backwards: 1 }),
    run({ bulk: 0.5, sharp: 0.5, solved: 1, backwards: 0.5 }),
    run({ bulk: 0.8, sharp: 1, solved: 1, backwards: 0 }),
  ]);
  expect(statistics.map((each) => [each.family, each.difficulty, each.discrimination])).toEqual([
    ["backwards", 0.5, -1],
    // Its own cases are left out, and the others cancel.
    ["bulk", 0.5, null],
    ["sharp", 0.5, 1],
    ["solved", 0, null],
  ]);
});
