import { randomStream } from "@tallyproof/core";
import { expect, test } from "vitest";
import { pickSessions, planTimeline } from "./timeline.js";

const random = randomStream("timeline");
const sessions = planTimeline(random, 4);

test("days keep as far apart, and as close together, as was asked", () => {
  for (let trial = 0; trial < 500; trial++) {
    const days = pickSessions(sessions, random, 3, { apart: 7, within: 45 });
    const [first = NaN, second = NaN, third = NaN] = days.map(({ number }) => number);
    expect(Math.min(second - first, third - second)).toBeGreaterThanOrEqual(7);
    expect(third - first).toBeLessThanOrEqual(45);
  }
});

test("refuses days that do not fit", () => {
  expect(() => pickSessions(sessions, random, 3, { apart: 400 })).toThrow("no room for 3 days");
});
