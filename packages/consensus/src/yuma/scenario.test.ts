import { expect, test } from "vitest";
import { yumaScenarioFormat } from "./scenario.js";

const read = (...epochs: object[]) =>
  yumaScenarioFormat.validate({ format: "tallyproof/yuma-scenario", formatVersion: 1, epochs });
const first = { alphaStake: ["1"], weights: [[]] };

test("only the first epoch must be whole", () => {
  expect(read(first, {}).epochs).toEqual([first, {}]);
  expect(() => read({ weights: [[]] })).toThrow("epochs[0].alphaStake is missing");
});

test("a misspelt field is refused rather than left to its default", () => {
  expect(() => read(first, { bond: [] })).toThrow('"bond"');
});
