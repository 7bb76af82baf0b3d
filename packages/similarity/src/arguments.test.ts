import { TallyproofError } from "@tallyproof/core";
import { expect, test } from "vitest";
import { functions, python } from "../test/programs.js";
import * as api from "./index.js";

const files = python(functions("a", 1));
const detector = api.createDetector({ algorithmVersion: 2 });
const print = detector.fingerprint(files);
const [kit, background] = [
  api.buildKit({ revisions: [files] }),
  api.buildBackground([{ files }, { files }]),
];
const metadata = { runTimeMs: 5, toolCalls: { seed: "1", cases: [{ caseId: "c", calls: ["x"] }] } };
const entry = (id) => ({
  id,
  owner: id,
  committedAt: "2026-07-01T09:00:00Z",
  status: "accepted",
  duplicateOf: "a",
  score: 0.5,
  metadata,
});
const record = { caseId: "c", latencyMs: 5, observedCalls: [{ name: "t", args: { a: 1 } }] };
const rules = api.DEFAULT_ORIGINALITY_RULES;
const input = { candidate: entry("b"), history: [entry("a")], comparer: () => 0.6, rules };

/** Each function, with arguments that it takes. */
const CALLS = {
  buildBackground: [api.buildBackground, [{ files, group: "g" }], { algorithmVersion: 2 }],
  buildKit: [api.buildKit, { revisions: [files], libraries: [files], algorithmVersion: 2 }],
  compareShortTexts: [api.compareShortTexts, "a", "b"],
  createDetector: [api.createDetector, { kit, background, algorithmVersion: 2 }],
  decodedFiles: [api.decodedFiles, files],
  fingerprintComparer: [(...args) => api.fingerprintComparer(...args)(1, 2), detector, () => print],
  firstComparison: [api.firstComparison, input],
  metadataFromTranscript: [api.metadataFromTranscript, { seed: "1", cases: [record, record] }],
  originalityRules: [api.originalityRules, rules],
  originalityRulesSchema: [api.originalityRulesSchema, rules],
  secondComparison: [api.secondComparison, input],
  similarityOf: [api.similarityOf, detector.compare(print, print)],
  fingerprint: [detector.fingerprint, files],
  compare: [detector.compare, print, print],
  matchedRegions: [detector.matchedRegions, files, files],
  add: [(...args) => detector.createIndex().add(...args), "a", print],
  query: [detector.createIndex().query, print, { minScore: 0.5 }],
};
const JUNK = [undefined, null, true, -1, NaN, 1n, "", "x", Symbol("x"), [], [null], {}, () => null];

/** Each copy of `value` that has junk in one place. */
function* spoiled(value) {
  yield* JUNK;
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return;
  for (const [key, member] of Object.entries(value)) {
    for (const junk of spoiled(member)) {
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: junk });
    }
  }
}

test("every function is tried", () => {
  const names = Object.keys(api).filter((name) => typeof api[name] === "function");
  expect(Object.keys(CALLS)).toEqual(expect.arrayContaining(names));
});

test.for(Object.entries(CALLS))("%s answers junk with a typed error or a result", ([, call]) => {
  const [run, ...args] = call;
  for (const [index, argument] of args.entries()) {
    for (const junk of spoiled(argument)) {
      try {
        run(...args.with(index, junk));
      } catch (error) {
        if (!(error instanceof TallyproofError)) throw error;
      }
    }
  }
});

test.for([
  [() => detector.fingerprint([{ path: "a", bytes: "text" }]), 'files[0].bytes is "text"'],
  [() => api.buildKit({ revisions: files }), "revisions[0] is an object. Pass a list"],
  [() => api.createDetector({ kit: background }), "Pass a tallyproof/similarity-kit file"],
  [() => detector.compare(print, { ...print, features: "!" }), "it is damaged"],
  [() => api.firstComparison({ ...input, comparer: null }), "comparer is null"],
  [
    () => api.firstComparison({ ...input, history: [{ ...entry("a"), owner: null }] }),
    "history[0]: owner",
  ],
  [
    () => api.firstComparison({ ...input, history: [{ ...entry("a"), status: "Accepted" }] }),
    "status",
  ],
])("an error names what is wrong: %#", ([run, message]) => {
  expect(run).toThrow(message);
});

test("null is absent, except as ownWorkThreshold", () => {
  const nulls = api.createDetector({ kit: null, background: null, algorithmVersion: null });
  expect(nulls.fingerprint(files)).toEqual(api.createDetector(null).fingerprint(files));
  expect(api.buildKit({ revisions: [files], libraries: null })).toEqual(kit);
  expect(
    api.buildBackground(
      [files, files].map((files) => ({ files, group: null })),
      null,
    ),
  ).toEqual(background);
  expect(
    api.originalityRules({
      threshold: null,
      ownWorkThreshold: null,
      metadata: { scoreWeight: null },
    }),
  ).toEqual(api.RESUBMISSION_ORIGINALITY_RULES);
  const decide = (absent) => {
    const [a, b] = ["a", "b"].map((id) => ({
      ...entry(id),
      duplicateOf: absent,
      metadata: { runTimeMs: absent, toolCalls: absent },
    }));
    return api.secondComparison({ candidate: b, history: [a], comparer: () => 0.8, rules: absent });
  };
  expect(decide(null)).toEqual(decide(undefined));
});
