import fc from "fast-check";
import { expect, test } from "vitest";
import { medianConsensus, type Vote } from "./median.js";

const votes = (...scores: number[]): Vote[] =>
  scores.map((score, index) => ({ validator: `v${index}`, score }));
const score = fc.double({ min: 0, max: 1, noNaN: true });

test("the median stands, with the vote that holds it and the spread", () => {
  expect(medianConsensus(votes(0.75, 0.25, 0.5))).toMatchObject({
    status: "final",
    score: 0.5,
    median: { validator: "v2" },
    spread: expect.closeTo(0.25 / Math.sqrt(3), 15),
  });
});

test("an even count takes the lower middle", () => {
  expect(medianConsensus(votes(1, 0.25, 0, 0.75))).toMatchObject({ score: 0.25 });
});

test("below the quorum there is no score, and the missing are named", () => {
  const result = medianConsensus(votes(0.9, 0.8), { assigned: ["v0", "v1", "v2"] });
  expect(result).toMatchObject({ status: "pending", reason: "no-quorum", missing: ["v2"] });
  expect(result).not.toHaveProperty("score");
});

test("voting three times does not make a quorum", () => {
  const vote = { validator: "a", score: 1 };
  const result = medianConsensus([vote, vote, vote]);
  expect(result.status).toBe("pending");
  expect(result.ignored.map(({ reason }) => reason)).toEqual(["repeated", "repeated"]);
});

test("neither of two conflicting scores counts, nor an outsider's", () => {
  const all = [...votes(0.5, 0.6, 0.7), { validator: "v0", score: 0.9 }];
  const result = medianConsensus(all, { quorum: 1, assigned: ["v0", "v1"] });
  expect(result).toMatchObject({ score: 0.6, missing: ["v0"] });
  expect(result.ignored.map(({ vote, reason }) => [vote.score, reason])).toEqual([
    [0.5, "conflicting"],
    [0.9, "conflicting"],
    [0.7, "not-assigned"],
  ]);
});

test("one liar of three cannot leave the honest range", () => {
  fc.assert(
    fc.property(score, score, score, (a, b, liar) => {
      const result = medianConsensus(votes(a, liar, b));
      return (
        result.status === "final" &&
        result.score >= Math.min(a, b) &&
        result.score <= Math.max(a, b)
      );
    }),
  );
});

test("the order of the votes changes nothing", () => {
  const vote = fc.record({
    validator: fc.constantFrom("a", "b", "c", "d", "__proto__"),
    score: fc.constantFrom(0.2, 0.5),
    signature: fc.nat(3),
  });
  fc.assert(
    fc.property(fc.array(vote), (all) => {
      expect(medianConsensus(all.toReversed())).toEqual(medianConsensus(all));
    }),
  );
});

test("names a bad score or quorum", () => {
  expect(() => medianConsensus(votes(0.5, NaN))).toThrow("votes[1].score is NaN");
  expect(() => medianConsensus([], { quorum: 0 })).toThrow("quorum is 0");
});
