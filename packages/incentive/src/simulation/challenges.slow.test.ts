import { expect, test } from "vitest";
import { kingOfTheHill } from "../king/king-of-the-hill.js";
import { type ChallengeModel, simulateChallenge } from "./challenges.js";

const king = kingOfTheHill();
const odds = (model: Partial<ChallengeModel>, mechanism = king) =>
  simulateChallenge(mechanism, { trials: 4000, validators: 1, ...model });

/** Within four standard errors of what theory says. */
function expectRate({ winRate, winRateError }: ReturnType<typeof odds>, rate: number): void {
  expect(Math.abs(winRate - rate)).toBeLessThan(4 * winRateError);
}

test("on single runs, a band of 1.64 errors lets an equal win 5% of the time", () => {
  expectRate(odds({}), 0.0505);
});

test("a true gain of exactly the band wins half the time", () => {
  expectRate(odds({ gain: 1.64 * 0.03 * Math.SQRT2 }), 0.5);
});

test("with no band, n tries win n times in n + 1, and a copy only when it is not caught", () => {
  const bare = kingOfTheHill({ margin: 0, z: 0 });
  expectRate(odds({ attempts: 3 }, bare), 0.75);
  expectRate(odds({ caught: 0.6 }, bare), 0.2);
});

test("with no noise an equal only ever gets the tail", () => {
  expect(odds({ error: 0, trials: 5 })).toMatchObject({
    winRate: 0,
    meanWeight: expect.closeTo(0.1),
  });
});

test("the seed decides the result", () => {
  expect(odds({ trials: 300, gain: 0.07 })).toEqual(odds({ trials: 300, gain: 0.07 }));
  expect(odds({ trials: 300, gain: 0.07, seed: "2" }).winRate).not.toBe(
    odds({ trials: 300, gain: 0.07 }).winRate,
  );
});

test("names what is out of range", () => {
  expect(() => odds({ score: 0.75, gain: 0.5 })).toThrow("score + gain is 1.25");
  expect(() => odds({ trials: 1e9 })).toThrow("trials × validators × attempts");
});
