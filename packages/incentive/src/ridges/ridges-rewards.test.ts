import { describe, expect, test } from "vitest";
import { at, entries, reasons, shares } from "../../test/entries.js";
import { ridgesApproval } from "./approval.js";
import { ridgesRewards } from "./ridges-rewards.js";

describe("approval", () => {
  const leader = { score: 0.6, cost: 0.1, hoursSinceApproval: 12 };

  test.each([
    [{ score: 0.618 }, "better", 1],
    [{ score: 0.6179 }, "no-improvement", 0.994525],
    [{ score: 0.6 * 1.03 * 1.03 }, "better", 2],
    [{ score: 0.6, cost: 0.094 }, "cheaper", 1],
    [{ score: 0.6, cost: 0 }, "cheaper", 1 / 0.06],
    [{ score: 0.59, cost: 0.094 }, "no-improvement", 1],
    [{ score: -0.1 }, "negative-score", 0],
  ])("%j is %s", (candidate, reason, units) => {
    const approval = ridgesApproval(candidate, leader);
    expect(approval).toMatchObject({ reason, units: expect.closeTo(units, 5), timeMultiplier: 2 });
    const approved = reason === "better" || reason === "cheaper";
    expect(approval.reward).toBe(approved ? approval.units * 2 : null);
  });

  test("the first agent gets a hundred times its score, and beating a zero is one unit", () => {
    expect(ridgesApproval({ score: 0.5 }, undefined).reward).toBe(50);
    expect(ridgesApproval({ score: 0.5 }, { score: 0, hoursSinceApproval: -1 }).reward).toBe(1);
  });

  test("names a bad number", () => {
    expect(() => ridgesApproval({ score: NaN }, leader)).toThrow("candidate.score is NaN");
    expect(() => ridgesApproval({ score: 1 }, leader, { minGain: 0 })).toThrow("minGain");
  });
});

describe("rewards", () => {
  const rows = entries({ a: 0.5, b: 0.51, c: { score: 0.515, firstSeen: at(12) } });
  const mechanism = ridgesRewards({ halfLifeHours: 12 });

  test("approvals are replayed in order, and older rewards have faded", () => {
    const result = mechanism.weigh(rows);
    // a: 50 units, halved once. c: 1 unit, doubled since a had led for 12 hours.
    expect(shares(result)).toEqual({ a: 25, c: 2 });
    expect(reasons(result)).toEqual({ b: "no-improvement" });
    expect(result.champion?.id).toBe("c");
  });

  test("shares do not move with time alone, however long", () => {
    expect(mechanism.weigh(rows, { now: at(100_000) }).weights).toEqual(
      mechanism.weigh(rows).weights,
    );
  });

  test("a leader who leaves is not paid, and still had to be beaten", () => {
    const result = mechanism.weigh(rows, { registered: ["b", "c"] });
    expect(reasons(result)).toEqual({ a: "unregistered", b: "no-improvement" });
  });

  test("approvals follow the time of scoring, so a slow evaluation rewrites none", () => {
    const result = mechanism.weigh(entries({ a: { score: 0.5, scoredAt: at(9) }, b: 0.5 }));
    expect(reasons(result)).toEqual({ a: "no-improvement" });
  });

  test("a recorded reward stands, and a hotkey's agents add up", () => {
    const recorded = (reward: number) => ({ score: 0.5, reward, firstSeen: at(0) });
    const result = mechanism.weigh(
      entries({ a1: recorded(1), a2: recorded(2), b: recorded(1), c: recorded(0) }),
    );
    expect(result.weights).toEqual({ a: 0.75, b: 0.25 });
    expect(reasons(result)).toEqual({ c: "zero-reward" });
  });
});
