import type { ArgumentMatcher, Json, JsonObject } from "@tallyproof/core";
import { expect, test } from "vitest";
import { call, gradeTools } from "../../test/tool-cases.js";
import { memoryRulesV2, toolRules, toolRulesV2 } from "../index.js";

const rules = { rules: toolRulesV2(), memoryRules: memoryRulesV2() };

function reasonBySchema(schema: JsonObject, wanted: Json, given: Json, prompt = "Do it.") {
  const tools = [{ name: "set", description: "", parameters: { properties: { x: schema } } }];
  const expectedCalls = [{ name: "set", requiredArgs: { x: [wanted as string] } }];
  const calls = [call("set", { x: given })];
  return gradeTools({ prompt, expectedCalls }, calls, {}, { ...rules, tools }).reason;
}

function byMatcher(matcher: ArgumentMatcher, args: Json, options: object = rules) {
  const expectedCalls = [{ name: "set", requiredArgs: {}, matchers: { x: matcher } }];
  return gradeTools({ expectedCalls }, [call("set", args)], {}, options);
}

const TEXT = { type: "string" };
const NAME = { type: "string", description: "The theme's name." };
const UP_TO_999 = Array.from({ length: 1000 }, (_, n) => n);

test.each<[JsonObject, Json, Json[], Json[]]>([
  [{ type: "integer" }, "50", [50, "50", 5e1], [UP_TO_999, [49, 50], "49 or 50", -50, 0.5, null]],
  [{}, 50, [50, "50"], [UP_TO_999, UP_TO_999.join(" "), 51]],
  [{ type: "boolean" }, "true", [true, "True"], [[true, false], false, "not true"]],
  [{}, true, [true], [[true, false], false]],
  [{}, { a: [1, 2], b: 3 }, [{ b: 3, a: [1, 2] }], [{ a: [2, 1], b: 3 }, { b: 3 }]],
  [TEXT, "Alice", ["alice", "Write to Alice today"], ["Mallory, not Alice", "Alice or Bob"]],
  [TEXT, "Alice", ["Alice Smith"], ["Bob, Alice, Carol", "Bob instead of Alice", "Alicent"]],
  [TEXT, "alice", [["alice"]], [["bob", "alice"], { a: "bob", b: "alice" }]],
  [TEXT, "thermos", ["I can't find the thermos", "May I borrow your thermos?"], ["no thermos"]],
  [TEXT, "x > 5", ["x>5", "where x > 5;"], ["x < 5", "x >= 5", "x > 50", "x > 5.5", "max > 5"]],
  [TEXT, "2+3", ["print(2 + 3)", "y = 2+3"], ["2*3", "12+3", "2+3*4", "23"]],
  [TEXT, "5-3", ["print(5 - 3)", "won 5-3"], ["5+3", "5 * 3", "5/3"]],
  [TEXT, "9-5-3", ["9 - 5 - 3"], ["9-5+3"]],
  [TEXT, "2026-03-14", ["on 2026/03/14", "14 March 2026"], ["2026-03-15"]],
  [TEXT, "a@x.org", ["Al <a@x.org>"], ["a@x.org, b@x.org"]],
  [NAME, "dark", ["Dark mode"], ["dark light", "Set the theme to dark please"]],
  [{ type: "array", items: { enum: ["a1", "b2"] } }, "a1", [["a1"]], [["a1", "b2"]]],
])("by the schema %j, for %j", (schema, wanted, right, wrong) => {
  for (const given of right) expect(reasonBySchema(schema, wanted, given)).toBe("match");
  for (const given of wrong) {
    for (const prompt of ["Do it.", `Use ${JSON.stringify(wanted)} for it.`]) {
      const reason = reasonBySchema(schema, wanted, given, prompt);
      expect(reason, JSON.stringify(given)).toMatch(/-argument$/);
    }
  }
});

test("an argument may deny a value, or pair it, as the request does", () => {
  expect(reasonBySchema(TEXT, "calendar", "no calendar", "Turn the calendar off.")).toBe("match");
  expect(reasonBySchema(TEXT, "Oslo", "Oslo or Bern", "Find trains to Oslo or Bern.")).toBe(
    "match",
  );
});

test.each<[ArgumentMatcher, Json[], Json[]]>([
  [{ match: "exact", value: "x > 5" }, [" x > 5 "], ["x < 5", "X > 5", ["x > 5"]]],
  [{ match: "exact", value: true }, [true], ["true", 1, [true, false]]],
  [{ match: "exact", value: { a: 1 }, accept: [[1]] }, [{ a: 1 }, [1]], [{ a: 1, b: 2 }]],
  [{ match: "number", value: 0.1, tolerance: 0.3 }, [0.4, "-0.2"], [0.41, [0.1], "", true]],
  [{ match: "set", value: ["a", 2] }, [[2, "a"]], [["a"], ["a", 2, 3], "a, 2"]],
  [
    { match: "text", value: "New York", without: ["York", "Oslo"] },
    ["hotels in new york"],
    ["New York hotels near Oslo", "not New York", "York"],
  ],
])("by the matcher %j", (matcher, right, wrong) => {
  for (const x of right) expect(byMatcher(matcher, { x }).score).toBe(1);
  for (const x of wrong) expect(byMatcher(matcher, { x }).score, JSON.stringify(x)).toBe(0.6);
  expect(byMatcher(matcher, {}).reason).toBe("missing-argument");
});

test("an optional argument may be left out, and must match if it is given", () => {
  const matcher: ArgumentMatcher = { match: "number", value: 5, optional: true };
  const scores = [{}, { x: null }, { x: 5 }, { x: 6 }].map(
    (args) => byMatcher(matcher, args).score,
  );
  expect(scores).toEqual([1, 1, 1, 0.6]);
});

test("an argument that cannot be written as JSON again is wrong, and throws nothing", () => {
  for (const sent of ["1e999", `${"[".repeat(20_000)}${"]".repeat(20_000)}`]) {
    const x = JSON.parse(sent) as Json;
    expect(reasonBySchema(TEXT, "a", x)).toBe("wrong-argument");
    expect(byMatcher({ match: "exact", value: true }, { x }).reason).toBe("wrong-argument");
  }
});

test("version 1 does not read matchers", () => {
  expect(byMatcher({ match: "exact", value: 1 }, { x: 2 }, { rules: toolRules() }).score).toBe(1);
});
