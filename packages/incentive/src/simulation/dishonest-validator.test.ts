import { expect, test } from "vitest";
import { simulateDishonestValidator, type ValidatorModel } from "./dishonest-validator.js";

const run = (model: Partial<ValidatorModel>) =>
  simulateDishonestValidator({ epochs: 30, ...model });

test("a self-dealing minority loses its dividends, which were its stake's part of one half", () => {
  expect(run({ stake: 0.2 })).toMatchObject({
    honestShare: expect.closeTo(0.1, 2),
    dishonestShare: 0,
  });
});

test("a self-dealing majority takes everything", () => {
  expect(run({ stake: 0.51 }).dishonestShare).toBe(1);
});

test("copying a fresh consensus pays when miners stand still, and a stale one costs when they move", () => {
  expect(run({ strategy: "copying", drift: 0 }).gain).toBeGreaterThan(0);
  expect(run({ strategy: "copying", drift: 0.3, lag: 5 }).gain).toBeLessThan(0);
});

test("names what is out of range", () => {
  expect(() => run({ stake: -0.1 })).toThrow("stake is -0.1");
  expect(() => run({ params: { kappa: -1 } })).toThrow("kappa is -1");
});
