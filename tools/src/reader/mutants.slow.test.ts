import { join } from "node:path";
import { expect, test } from "vitest";
import { frozenVerdicts } from "../../../packages/grader/test/frozen-verdicts.js";
import { ROOT } from "../repository.js";
import { readerMutants } from "./mutants.js";

// A grader that always failed would have every deletion noticed.
test("with no entry gone, the bundled grader gives the frozen verdicts", async () => {
  const mutants = await readerMutants();
  const whole = mutants.without(-1);
  const frozen = frozenVerdicts(join(ROOT, "packages/grader/fixtures/release-1"));
  expect(frozen.map(({ replay }) => replay(whole))).toEqual(frozen.map(({ expected }) => expected));
  expect(mutants.entries.length).toBeGreaterThan(500);
});
