import { describe, expect, test } from "vitest";
import { evaluation, problemIds } from "../../test/outcomes.js";
import { type AgreementRule, allValidatorsAgree, RIDGES_LIVE_AGREEMENT } from "./agreement.js";

function agree(marks: [string, string][], rule?: AgreementRule) {
  const evaluations = marks.map(([validator, row]) => evaluation(validator, row));
  const input = { problemIds: problemIds(4), validators: ["a", "b", "c"], evaluations };
  return allValidatorsAgree(input, rule);
}
const each = (rows: Record<string, string>) => Object.entries(rows);

test("a problem earns credit only if every validator solved it", () => {
  expect(agree(each({ a: "-++-", b: "+++-", c: "++x-" }))).toMatchObject({
    status: "final",
    score: 0.25,
    credited: ["p1"],
    disputed: ["p0", "p2"],
  });
});

test.each([
  ["missing", "....", "running"],
  ["running", "+++.", "running"],
  ["faulted", "+++!", "faulted"],
])("a %s validator makes the result pending, never lower", (_, c, status) => {
  const result = agree(each({ a: "++++", b: "++++", c }));
  expect(result).toMatchObject({ status: "pending", waitingFor: ["c"], upperBound: 1 });
  expect(result.evaluations[2]?.status).toBe(status);
});

test("a retry replaces our fault", () => {
  const rows = each({ a: "++++", b: "++++", c: "+++!" });
  expect(agree([...rows, ["c", "...+"]])).toMatchObject({ score: 1 });
});

test("a validator that is not assigned cannot lower the score", () => {
  const result = agree(each({ a: "++++", b: "++++", c: "++++", z: "----" }));
  expect(result).toMatchObject({ score: 1, notAssigned: ["z"] });
});

test("refuses differing problem sets and a validator that contradicts itself", () => {
  expect(() => agree([["a", "+++++"]])).toThrow('a ran "p4", which is not in the problem set');
  expect(() => agree([...each({ a: "+" }), ...each({ a: "-" })])).toThrow("solved and unsolved");
});

describe("Ridges' live rule", () => {
  test("scores with a validator missing, but not with two", () => {
    const two = agree(each({ a: "+++-", b: "++++", c: "---!" }), RIDGES_LIVE_AGREEMENT);
    expect(two).toMatchObject({ score: 0.75, counted: ["a", "b"] });
    expect(agree(each({ a: "++++" }), RIDGES_LIVE_AGREEMENT).status).toBe("pending");
  });

  test("takes the best of a validator's tries", () => {
    const rows = [...each({ a: "++--", b: "++++" }), ...each({ a: "--+-" })];
    expect(agree(rows, RIDGES_LIVE_AGREEMENT)).toMatchObject({ score: 0.75 });
  });

  test("records no zero, which the published rule does", () => {
    const rows = each({ a: "----", b: "++++", c: "++++" });
    expect(agree(rows, RIDGES_LIVE_AGREEMENT).status).toBe("unrecorded");
    expect(agree(rows)).toMatchObject({ status: "final", score: 0 });
  });
});
