import {
  defaultRuleset,
  excuseRejectedDecoysRuleset,
  extendRuleset,
  type ScoreOptions,
  scoreRun,
} from "@tallyproof/composite";
import type { Dataset } from "@tallyproof/core";
import { generateDataset, publicPack } from "@tallyproof/dataset-generator";
import { expect, test } from "vitest";
import { honestResponder, simulateRun, verifyRun } from "../index.js";

function runOn(dataset: Dataset, options?: ScoreOptions) {
  const transcript = simulateRun(dataset, honestResponder(0.7));
  return { dataset, transcript, report: scoreRun(dataset, transcript, options) };
}

const dataset = generateDataset({ seed: "42", size: "small" });
const honest = runOn(dataset);
const { transcript, report } = honest;
const verdictOf = (...args: Parameters<typeof verifyRun>) => {
  const { status, reason } = verifyRun(...args);
  return `${status}: ${reason}`;
};

test("a true report holds, with or without its dataset, under the rules that it names", () => {
  const lenient = runOn(dataset, { ruleset: excuseRejectedDecoysRuleset });
  for (const run of [honest, { transcript, report }, lenient]) {
    expect(verdictOf(run)).toBe("holds: matches");
  }
  expect(verdictOf(lenient, { ruleset: defaultRuleset })).toBe("differs: report-differs");
});

test("a reworded explanation is no difference, and a changed reason is", () => {
  const edited = (field: string) =>
    JSON.parse(JSON.stringify(report, (key, value) => (key === field ? "Other words." : value)));
  expect(verdictOf({ transcript, report: edited("explanation") })).toBe("holds: matches");
  expect(verdictOf({ transcript, report: edited("reason") })).toBe("differs: report-differs");
});

test("a dataset with its missed cases removed differs, whatever else it claims", () => {
  const passed = new Set(
    report.cases.filter(({ score }) => score === 1).map(({ caseId }) => caseId),
  );
  const trimmed = {
    ...dataset,
    memoryCases: dataset.memoryCases.filter(({ id }) => passed.has(id)),
  };
  const forged = runOn(trimmed);
  expect(verdictOf(forged)).toBe("differs: dataset-edited");
  expect(verdictOf({ ...forged, dataset: undefined })).toBe("differs: dataset-edited");
  expect(verdictOf(forged, { trustDataset: true })).toBe("holds: matches");
  for (const excuse of [
    { extensions: ["family:mine@1"] },
    { generatorVersion: 0 },
    { generatorVersion: 99 },
  ]) {
    expect(verdictOf(runOn({ ...trimmed, ...excuse }))).toBe("not-checked: dataset-not-at-hand");
  }
});

test("a dataset of another pack is checked only with that pack", () => {
  const pack = { ...publicPack(), name: "sealed" };
  const run = runOn(generateDataset({ seed: "42", size: "small", generatorVersion: 3, pack }));
  expect(verdictOf(run)).toBe("not-checked: dataset-not-at-hand");
  expect(verdictOf(run, { packs: [pack] })).toBe("holds: matches");
});

test("a run of chosen families holds, and says that they were chosen", () => {
  const selection = { families: ["canary"] };
  const run = runOn(generateDataset({ seed: "42", size: "small", generatorVersion: 3, selection }));
  expect(verifyRun(run)).toMatchObject({
    status: "holds",
    explanation: expect.stringContaining('["canary"]'),
  });
});

test("a wrong figure differs even when the dataset cannot be proved", () => {
  const run = runOn({ ...dataset, generatorVersion: 99 });
  const { status, differences } = verifyRun({ ...run, report: { ...run.report, composite: 1 } });
  expect([status, differences.map(({ field }) => field)]).toEqual(["differs", ["composite"]]);
});

test("a plug-in's rules are checked only with the very file that the report names", () => {
  const ruleset = extendRuleset(defaultRuleset, { id: "mine@1", without: ["canary"] });
  const [named, other] = ["a".repeat(64), "b".repeat(64)];
  const run = runOn(dataset, { ruleset, pluginHashes: [named] });
  const rulesets = [ruleset];
  expect(verdictOf(run)).toBe("not-checked: rules-not-at-hand");
  expect(verdictOf(run, { rulesets, pluginHashes: [other] })).toBe(
    "not-checked: rules-not-at-hand",
  );
  expect(verdictOf(run, { rulesets, pluginHashes: [other, named] })).toBe("holds: matches");
});

test("lenient rules cannot pass under a stricter name", () => {
  const run = runOn(dataset, { ruleset: { ...excuseRejectedDecoysRuleset, id: "default@1" } });
  expect(verifyRun(run).differences).toMatchObject([{ field: "ruleset.id" }]);
});

test("with no report, or another run's, nothing holds", () => {
  expect(verdictOf({ transcript, report: null })).toBe("not-checked: no-report");
  expect(verdictOf({ transcript, report: { ...report, seed: "43" } })).toBe("differs: other-run");
  expect(() => verifyRun({})).toThrow("run.transcript is missing");
});
