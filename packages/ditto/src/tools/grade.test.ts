import type { Json } from "@tallyproof/core";
import { expect, test } from "vitest";
import {
  type DittoCaseRecord,
  dittoRuleset,
  type DittoScope,
  type DittoToolCase,
  gradeDittoToolCase,
} from "../index.js";
import { fits } from "./fit.js";

const [search, read] = [{ name: "search_web" }, { name: "read_links" }];
const delivered = { terminal_outcome: "success" };

/** The scores under each of `versions`. */
function scores(
  versions: readonly number[],
  fields: Partial<DittoToolCase>,
  record: Partial<DittoCaseRecord>,
  scope: DittoScope = "practice",
) {
  return versions.map(
    (version) =>
      gradeDittoToolCase(
        { id: "t", expected_tools: [search], ...fields },
        { case_id: "t", execution: delivered, ...record },
        dittoRuleset({ version, scope }),
        { needle: "93,655", decoy: "76,819" },
      ).score,
  );
}

test("version 7 multiplies by order and doubles the cost of extra calls", () => {
  const chain = { expected_tools: [search, read] };
  expect(scores([6, 7], chain, { observed: [read, search] })).toEqual([0.8, 0]);
  // 0.4 × F1(2/3, 1) + 0.4 + 0.2 × (1 − 1/2), and then (1 − 1).
  expect(scores([6, 7], chain, { observed: [search, read, read] })).toEqual([0.82, 0.72]);
});

test("a name that is expected twice is never in order", () => {
  expect(scores([6], { expected_tools: [read, read] }, { observed: [read, read] })).toEqual([0.8]);
});

test("self-reported calls are capped by version and scope", () => {
  const record = { response: { tool_calls: [search] } };
  expect(scores([6, 7], {}, record)).toEqual([0.5, 0.05]);
  expect(scores([6, 7], {}, record, "scored")).toEqual([0, 0]);
});

test("misreporting halves the score from version 7, but not a fuzzy case's from 8", () => {
  const record = { observed: [search], response: { tool_calls: [read] } };
  expect(scores([6, 7, 8], { fuzzy_trajectory: true }, record)).toEqual([1, 0.5, 1]);
});

test.each([
  ["It is 93 655.", [1, 1]],
  ["It is 93,655. Bye", [0.4, 0.1]],
  ["93,655 or 76,819", [0.4, 0]],
])("result usage of %j", (text, wanted) => {
  const record = { observed: [search], response: { final_text: text } };
  expect(scores([6, 7], { category: "web_result_usage" }, record)).toEqual(wanted);
});

test("from version 10, a scored case needs the validator's account of its calls", () => {
  const claiming = (matched: number) => ({
    observed: [search],
    execution: { ...delivered, tool_provenance: { complete: true, matched } },
  });
  expect(scores([9, 10], {}, { observed: [search] }, "scored")).toEqual([1, 0]);
  expect(scores([10], {}, claiming(1), "scored")).toEqual([1]);
  expect(scores([10], {}, claiming(2), "scored")).toEqual([0]);
});

test.each<[Json, string, boolean]>([
  [{ b: "<", a: -0 }, '{"a":-0,"b":"\\u003c"}', true],
  [{ "\u{10000}": 1, "\uffff": 2 }, '{"\uffff":2,"\u{10000}":1}', true],
  ["+5", "5", false],
  ["an owl on a fence", "owl", true],
  ["a painting of an owl on a fence", "owl", false],
])("whether %j fits %j", (given, wanted, result) => {
  expect(fits(given, wanted)).toBe(result);
});
