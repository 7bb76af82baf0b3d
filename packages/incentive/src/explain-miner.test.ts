import { expect, test } from "vitest";
import { entries } from "../test/entries.js";
import { explainMiner } from "./explain-miner.js";
import { kingOfTheHill } from "./king/king-of-the-hill.js";
import { ridgesRewards } from "./ridges/ridges-rewards.js";

const king = kingOfTheHill();
const rows = entries({ a: 0.5, b: 0.51, c: { score: 0.9, duplicateOf: "a" } });

test("tells a runner-up its challenge and the score that it needs", () => {
  expect(explainMiner(king, rows, "b")).toMatchObject({
    status: "paid",
    weight: expect.closeTo(0.1),
    challenges: [{ challenger: "b", holder: "a", band: 0.025, won: false }],
    toWin: { for: "miner", score: expect.closeTo(0.525, 5), like: "b" },
  });
});

test("tells the champion what a rival needs, and others why they are unpaid", () => {
  expect(explainMiner(king, rows, "a")).toMatchObject({
    status: "champion",
    toWin: { for: "rival", score: expect.closeTo(0.525, 5) },
  });
  expect(explainMiner(king, rows, "c")).toMatchObject({
    status: "unpaid",
    excluded: [{ reason: "duplicate" }],
  });
  expect(explainMiner(king, rows, "z", { registered: ["a"] })).toMatchObject({
    status: "no-entries",
    toWin: { score: expect.closeTo(0.525, 5) },
  });
});

test("the target allows for the miner's own noise", () => {
  const noisy = entries({ a: { score: 0.6, error: 0.03 }, b: { score: 0.5, error: 0.04 } });
  expect(explainMiner(king, noisy, "b").toWin.score).toBeCloseTo(0.682, 5);
});

test("the target is the one above which every score wins", () => {
  const dethroned = entries({ a: 0.49, b: 0.52 });
  expect(explainMiner(king, dethroned, "a").toWin.score).toBeCloseTo(0.546, 5);
});

test("no score beats a locked champion, and any positive one takes an empty hill", () => {
  expect(explainMiner(king, entries({ a: 0.96 }), "b").toWin.score).toBeNull();
  expect(explainMiner(king, [], "b").toWin.score).toBe(0.000001);
});

test("under Ridges the target is the least gain that is approved", () => {
  expect(explainMiner(ridgesRewards(), entries({ a: 0.6, b: 0.5 }), "b").toWin.score).toBe(0.618);
});
