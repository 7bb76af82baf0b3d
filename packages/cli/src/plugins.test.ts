import { sha256 } from "@tallyproof/core";
import { loadPlugins } from "@tallyproof/validator/plugins";
import { expect, test } from "vitest";
import { runCommand } from "../test/run-command.js";
import { scratchFile, storedRun } from "../test/stored-run.js";
import { scoreCommand } from "./commands/score.js";
import { openScorer } from "./scorer.js";

const withGate = (measure: string) => `export default { rulesets: [
  { id: "mine@1", extends: "default", gates: [{ id: "own@1", name: "own", measure: ${measure} }] },
] };`;
const HALVING = withGate('() => ({ factor: 0.5, reason: "halved", explanation: "Halved." })');
const FAMILY = `export default { families: [{
  kind: "memory", name: "own-locker", version: 1, quota: { small: 1, medium: 1, full: 1 },
  generate: (scene) => ({
    question: "Which locker is mine?",
    key: { kind: "number", expected: "12" },
    evidence: [scene.tell("My locker is number 12.")],
  }),
}] };`;

const plugin = (source: string) => scratchFile("plugin.mjs", source);
const score = (...args: string[]) => runCommand(scoreCommand, ["score", ...args]);

test("plug-ins add a ruleset and a family, and the report names their hashes", async () => {
  const [rules, family] = [plugin(HALVING), plugin(FAMILY)];
  const scorer = await openScorer({ plugin: [family] });
  const { transcript } = storedRun(scorer.generate({ seed: "42", size: "small" }));
  const run = ["--seed", "42", transcript, "--json"];

  const report = (
    await score(...run, "--plugin", rules, "--plugin", family, "--ruleset", "mine")
  ).json();
  expect(report.pluginHashes).toEqual([sha256(HALVING), sha256(FAMILY)].sort());
  expect(report.gates.at(-1)).toMatchObject({ name: "own", factor: 0.5 });
  expect(report.families).toContainEqual(expect.objectContaining({ family: "own-locker" }));
  expect((await score(...run)).json().error.code).toBe("DATASET_MISMATCH");
});

test("a file that is given twice counts once", async () => {
  expect((await loadPlugins([plugin(HALVING), plugin(HALVING)])).rulesets).toHaveLength(1);
});

test.each([
  ['throw new Error("Broken.");', "failed to load: Broken."],
  ["export const rulesets = [];", "no object as its default export"],
  ["export default { ruleset: [] };", '"ruleset"'],
  ['export default { rulesets: [{ id: "mine@1" }] };', "rulesets[0]: memory is missing"],
  [HALVING.replace("mine@1", "mine"), "id is wrong: expected a name and a version"],
  [HALVING.replace("gates:", "gate:"), '"gate"'],
  [withGate("0.5"), "gates[0].measure is wrong: expected a function"],
  [HALVING.replace("mine@1", "default@2"), "the id default@2 is taken"],
])("%#: says what is wrong with a plug-in", async (source, words) => {
  await expect(loadPlugins([plugin(source)])).rejects.toThrow(words);
});

test.each([
  ["(cases) => cases.none.length", "A plug-in's rule threw"],
  ["() => ({ factor: 1 })", "gates[3].reason is missing"],
])("the gate %s is the user's fault", async (measure, words) => {
  const args = [storedRun().folder, "--plugin", plugin(withGate(measure)), "--ruleset", "mine"];
  expect(await score(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});
