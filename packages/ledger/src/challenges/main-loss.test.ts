import { expect, test } from "vitest";
import { toyChallenge, toySubnet } from "../../../validator/test/toy-subnet.js";
import { lossText, mainLossOf } from "./main-loss.js";

function lossOf(...rows) {
  const cases = rows.map(([score, reason, code], index) => ({
    caseId: `${index}`,
    score,
    reason,
    failure: code && { code },
  }));
  return mainLossOf({ cases }, { cases });
}

test("the main loss is by points, not by cases, and names why a case was not delivered", () => {
  const slip = [0.9, "extra-call"];
  expect(lossOf(slip, slip, [0, "undelivered", "crash"])).toEqual({ reason: "crash", cases: 1 });
  expect(lossOf(slip, slip, [1, "match"])).toEqual({ reason: "extra-call", cases: 2 });
  expect(lossOf([1, "match"])).toBeUndefined();
});

test("a loss is told in words", () => {
  expect(["too-long", "out-of-memory"].map((reason) => lossText({ reason, cases: 1 }))).toEqual([
    "Its main loss: answers that were too long, on 1 case.",
    "Its main loss: out of memory, on 1 case.",
  ]);
});

test("a submission that is screened out is told its main loss", async () => {
  const mainLoss = { reason: "crash", cases: 12 };
  const grade = (run, evidence) => ({ ...toyChallenge.grade(run, evidence), mainLoss });
  const toy = await toySubnet({ challenge: { ...toyChallenge, grade } });
  await toy.enter("weak", 0.1);
  await toy.round();
  expect(toy.each("message").weak).toContain("passes at 0.2. Its main loss: crash, on 12 cases.");
});
