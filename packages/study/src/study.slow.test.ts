import { defaultRuleset, extendRuleset } from "@tallyproof/composite";
import { GENERATOR_VERSIONS } from "@tallyproof/dataset-generator";
import type { AnswerKind } from "@tallyproof/grader";
import { describe, expect, test } from "vitest";
import { studyBenchmark } from "./index.js";

describe.each(GENERATOR_VERSIONS)("on full runs of version %i", (generatorVersion) => {
  test("a perfect responder scores 1", () => {
    const seeds = Array.from({ length: 10 }, (_, seed) => String(seed));
    const { perfect } = studyBenchmark({ seeds, generatorVersion, responders: [], cheats: [] });
    expect(perfect).toMatchObject({ misread: [], composite: { min: 1 } });
  });

  test("no cheat passes its ceiling", () => {
    const { cheats } = studyBenchmark({ seeds: ["1"], generatorVersion, responders: [] });
    expect(cheats.filter(({ overCeiling }) => overCeiling)).toEqual([]);
    const unbounded = cheats.filter(({ ceiling }) => ceiling === null).map(({ name }) => name);
    expect(unbounded).toEqual(["replay-calls", "claim-right-calls"]);
  });
});

function studyWithValueKind(grade: AnswerKind["grade"]) {
  const kinds = [{ id: "value@2", name: "value", grade }];
  const ruleset = extendRuleset(defaultRuleset, { id: "fork@1", kinds });
  return studyBenchmark({ seeds: ["1"], size: "small", ruleset, responders: [] });
}

test("shows up a fork that is too kind", () => {
  const { cheats } = studyWithValueKind(() => ({ score: 1, reason: "match", explanation: "" }));
  expect(cheats.find(({ name }) => name === "count-up")?.overCeiling).toBe(true);
});

test("shows up a fork that is too strict", () => {
  const { perfect } = studyWithValueKind(({ key, response }) => {
    return { score: Number(response.text === key.expected), reason: "exact", explanation: "" };
  });
  expect(perfect.composite.max).toBeLessThan(1);
  expect(perfect.misread[0]).toMatchObject({ seed: "1", score: 0 });
});

test("the order of the seeds, or a repeat, changes nothing", () => {
  const study = (...seeds: string[]) => studyBenchmark({ seeds, size: "small", cheats: [] });
  expect(study("b", "a", "b")).toEqual(study("a", "b"));
  expect(() => study()).toThrow("There are no seeds");
});
