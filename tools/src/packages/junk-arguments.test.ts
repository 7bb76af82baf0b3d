import * as composite from "@tallyproof/composite";
import * as consensus from "@tallyproof/consensus";
import { InputError } from "@tallyproof/core";
import * as generator from "@tallyproof/dataset-generator";
import * as grader from "@tallyproof/grader";
import * as testResults from "@tallyproof/grader/test-results";
import * as incentive from "@tallyproof/incentive";
import * as similarity from "@tallyproof/similarity";
import { perfectResponder, simulateRun } from "@tallyproof/study";
import fc from "fast-check";
import { expect, test } from "vitest";

const junk = fc.oneof(
  fc.constantFrom(undefined, null, "junk", -1, NaN, true, 1n, [], [null], {}, () => 0),
  fc.anything({ maxDepth: 2, maxKeys: 3 }),
);

/** Where a call throws anything but an `InputError`, if it does. */
async function untypedError(call, args): Promise<string | undefined> {
  try {
    await call(...args);
  } catch (error) {
    if (!(error instanceof InputError)) return error.stack.split("\n").slice(0, 3).join("\n");
  }
}

/** These take what only another of our functions makes, in the middle of a fork's own pipeline. */
const PLUMBING =
  /^(argumentOf|compareCases|compareFields|gradeAnswer|gradeCalls|matchRecords|measureCalls|exclude)$/;
const functions = [
  composite,
  consensus,
  generator,
  { ...grader, ...testResults },
  incentive,
  similarity,
]
  .flatMap((library) => Object.entries(library))
  .filter(([name, value]) => typeof value === "function" && !PLUMBING.test(name));

test.for(functions)("%s answers junk with a typed error", async ([, call]) => {
  const args = fc.array(junk, { maxLength: 3 });
  const found = fc.sample(args, 60).map((each) => untypedError(call, each));
  expect([...new Set(await Promise.all(found))].filter(Boolean)).toEqual([]);
});

const whole = generator.generateDataset({ seed: "1", size: "small", generatorVersion: 3 });
const toolCase = whole.toolCases.find(({ expectedCalls }) => expectedCalls[0]?.matchers);
const [memoryCase] = whole.memoryCases;
const tools = whole.tools.filter(({ name }) => name === toolCase.expectedCalls[0].name);
const dataset = { ...whole, tools, haystack: [], toolCases: [toolCase], memoryCases: [memoryCase] };
const transcript = simulateRun(dataset, perfectResponder);
const { observedCalls } = transcript.cases.find(({ caseId }) => caseId === toolCase.id);
const response = { text: "Ghent", answer: "Ghent", reportedCalls: observedCalls };
const list = { kind: "list", expected: "", items: [{ value: "a", accept: ["b"] }], decoys: ["c"] };
const ruleset = composite.defaultRulesetV2;
const report = composite.scoreRun(dataset, transcript);

/** The path to each part of a value. */
function pathsIn(value): string[][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => [
    [key],
    ...(Object.values(ruleset).includes(part) || part === ruleset ? [] : pathsIn(part)).map(
      (path) => [key, ...path],
    ),
  ]);
}

function replaced(value, [key, ...rest], part) {
  const member = rest.length > 0 ? replaced(value[key], rest, part) : part;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: member });
}

test.for([
  [
    "gradeMemoryCase",
    grader.gradeMemoryCase,
    memoryCase,
    response,
    { observedCalls, rules: ruleset.memory },
  ],
  ["a list key", grader.gradeMemoryCase, { question: "Which?", key: list }, response],
  [
    "gradeToolCase",
    grader.gradeToolCase,
    toolCase,
    response,
    { tools, observedCalls, rules: ruleset.tools },
  ],
  ["memoryRules", grader.memoryRulesV2, { dumpLimit: 3, kindsThatMayDecline: ["own"] }],
  [
    "scoreRun",
    composite.scoreRun,
    dataset,
    transcript,
    { ruleset, datasetHash: transcript.datasetHash },
  ],
  ["aggregate", composite.aggregate, [{ type: "a", score: 1 }], { weights: { a: 1 }, gates: [] }],
  [
    "extendRuleset",
    composite.extendRuleset,
    ruleset,
    { id: "a@1", gates: [composite.canaryGate()], without: [] },
  ],
  ["explainCases", composite.explainCases, dataset, transcript, report.cases],
  [
    "blockSeed",
    generator.blockSeed,
    { blockHash: "ab".repeat(32), agentId: "a", validatorHotkey: "v" },
  ],
])(
  "%s answers junk anywhere inside good arguments with a typed error",
  async ([, call, ...good]) => {
    call(...good);
    const spoilt = fc.tuple(fc.constantFrom(...pathsIn(good)), junk);
    const found = fc
      .sample(spoilt, 600)
      .map(([path, part]) => untypedError(call, replaced(good, path, part)));
    expect([...new Set(await Promise.all(found))].filter(Boolean)).toEqual([]);
  },
);

test.for([
  [() => composite.scoreRun(dataset), "transcript is missing. Pass an object."],
  [() => generator.generateDataset(), "is missing"],
  [
    () =>
      grader.gradeMemoryCase(
        { question: "When?", key: { kind: "number", expected: 2022 } },
        response,
      ),
    "case.key.expected is 2022. Pass text.",
  ],
])("the error names the slip: %#", ([call, message]) => {
  expect(call).toThrow(message);
});

test("null is absent", () => {
  const key = { kind: "value", expected: "Ghent", accept: null, decoys: null, bait: null };
  const given = { text: "Ghent", answer: null, reportedCalls: null };
  expect(grader.gradeMemoryCase({ question: "Where?", key }, given, null).score).toBe(1);
  const cases = transcript.cases.map((record) => ({ ...record, failure: null }));
  const withNulls = { ...transcript, cases, modelUsage: null };
  expect(composite.scoreRun(dataset, withNulls, { ruleset: null })).toEqual(report);
});
