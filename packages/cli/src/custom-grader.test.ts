import { readFileSync } from "node:fs";
import { scoreRun } from "@tallyproof/composite";
import { simulateRun } from "@tallyproof/study";
import { expect, test } from "vitest";
import { runCommand } from "../test/run-command.js";
import { example } from "../test/run-harness.js";
import { studyCommand } from "./commands/study.js";
import { openScorer } from "./scorer.js";

const plugin = example("custom-grader/plugin.mjs");

async function study(...args: string[]) {
  const fork = ["--plugin", plugin, "--ruleset", "trails", "--json"];
  return (await runCommand(studyCommand, ["study", ...fork, ...args])).json();
}

test("the example is under 60 lines", () => {
  expect(readFileSync(plugin, "utf8").trimEnd().split("\n").length).toBeLessThan(60);
});

test("its kind agrees with every one of its labels", async () => {
  const labels = example("custom-grader/labels.jsonl");
  expect(await study("--labels", labels)).toMatchObject({ total: 11, agreed: 11 });
});

test("its family is studied beside the built-in ones, and can be solved", async () => {
  const { families, perfect } = await study("--size", "small", "--seeds", "2");
  expect(families).toContainEqual(expect.objectContaining({ family: "trail-length", cases: 20 }));
  expect(perfect.composite.min).toBe(1);
});

test("its gate costs a bluffer, and not one who is wrong and unsure", async () => {
  const { rulesFor, generate } = await openScorer({ plugin: [plugin], ruleset: "trails" });
  const dataset = generate({ seed: "1", size: "small" });
  const ruleset = rulesFor(dataset);
  function factorAt(confidence: number) {
    const memory = () => ({ text: "Nowhere.", confidence });
    const run = simulateRun(dataset, { name: "wrong", description: "", start: () => ({ memory }) });
    return scoreRun(dataset, run, { ruleset }).gates.find(({ name }) => name === "overconfidence");
  }
  const { toolCases, memoryCases } = dataset;
  const share = memoryCases.length / (toolCases.length + memoryCases.length);
  expect(factorAt(0.95)?.factor).toBeCloseTo(1 - 0.2 * share);
  expect(factorAt(0.5)).toMatchObject({ factor: 1, reason: "passed" });
});
