import { expect, test } from "vitest";
import { problemIds } from "../../test/outcomes.js";
import { drawProblems, planStages, RIDGES_STAGES, stagesSchema } from "./plan.js";

const pool = problemIds(200);
const validators = ["a", "b", "c", "d"];

test("draws 20, 20 and 50 problems that do not overlap", () => {
  const draws = drawProblems({ seed: "1", pool });
  expect(draws.map((ids) => ids.length)).toEqual([20, 20, 50]);
  expect(new Set(draws.flat()).size).toBe(90);
});

test("a small pool is used up before a problem comes twice", () => {
  const draws = drawProblems({ seed: "1", pool: problemIds(60) });
  expect(new Set(draws.flat()).size).toBe(60);
  expect(new Set(draws[2]).size).toBe(50);
});

test("the seed decides the plan, and the order of pool and validators does not", () => {
  const plan = planStages({ seed: "1", pool, validators });
  const reversed = { pool: pool.toReversed(), validators: validators.toReversed() };
  expect(planStages({ seed: "1", ...reversed })).toEqual(plan);
  expect(planStages({ seed: "2", pool, validators })).not.toEqual(plan);
  expect(plan.map((stage) => stage.problemIds)).toEqual(drawProblems({ seed: "1", pool }));
  expect(plan.map((stage) => stage.validators.length)).toEqual([1, 1, 3]);
});

test("a seed's draw never changes, since audits repeat it", () => {
  const stages = [{ name: "only", problems: 4, validators: 1 }];
  expect(drawProblems({ seed: "42", pool, stages })).toMatchInlineSnapshot(`
    [
      [
        "p104",
        "p29",
        "p102",
        "p7",
      ],
    ]
  `);
});

test("a share of the leader's score raises the threshold", () => {
  const stages = [{ name: "s", problems: 5, validators: 1, passAt: 0.3, leaderShare: 0.5 }];
  const passAt = (leaderScore?: number) =>
    planStages({ seed: "1", pool, validators, stages, leaderScore })[0]?.passAt;
  expect([passAt(), passAt(0.4), passAt(0.8)]).toEqual([0.3, 0.3, 0.4]);
});

test("says what is too small or repeated", () => {
  expect(() => drawProblems({ seed: "1", pool: problemIds(30) })).toThrow(
    "Stage validators draws 50 problems from a pool of 30",
  );
  expect(() => drawProblems({ seed: "1", pool: ["a", "a"] })).toThrow('holds "a" twice');
  expect(() => planStages({ seed: "1", pool, validators: ["a"] })).toThrow("needs 3 validators");
});

test("the schema takes the published stages and no misspelt field", () => {
  expect(stagesSchema().parse(RIDGES_STAGES)).toEqual(RIDGES_STAGES);
  const misspelt = [{ name: "s", problems: 1, validators: 1, passat: 1 }];
  expect(stagesSchema().safeParse(misspelt).success).toBe(false);
});
