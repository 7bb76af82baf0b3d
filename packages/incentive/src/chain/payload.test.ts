import { expect, test } from "vitest";
import { weightsPayload } from "./payload.js";

const target = { netuid: 118, hotkeys: ["a", "constructor", "b", "c"] };

test("gives ascending uids with u16 weights, and lists what does not reach the chain", () => {
  expect(weightsPayload({ b: 0.9, gone: 0.05, a: 0.1, c: 1e-9 }, target)).toEqual({
    status: "ready",
    payload: { netuid: 118, uids: [0, 2], weights: [7282, 65535] },
    dropped: [
      { hotkey: "c", weight: 1e-9, reason: "rounds-to-zero" },
      { hotkey: "gone", weight: 0.05, reason: "unregistered" },
    ],
  });
});

test("names the mechanism and the version key as the SDK does", () => {
  const result = weightsPayload({ a: 1 }, { ...target, mechanismId: 1, versionKey: 7 });
  expect(result).toMatchObject({ payload: { mechid: 1, version_key: 7 } });
});

test("there is no payload if the chain would refuse it, or if it would be empty", () => {
  const tooFew = weightsPayload({ a: 1 }, { ...target, minAllowedWeights: 2 });
  expect(tooFew).toMatchObject({ status: "refused", reason: "WeightVecLengthIsLow" });
  expect(weightsPayload({}, target)).toMatchObject({ status: "refused", reason: "nothing-to-set" });
});

test("names a bad weight and a hotkey with two uids", () => {
  expect(() => weightsPayload({ a: -1 }, target)).toThrow("The weight of a is -1");
  expect(() => weightsPayload({}, { netuid: 1, hotkeys: ["a", "a"] })).toThrow(
    "both uid 0 and uid 1",
  );
});
