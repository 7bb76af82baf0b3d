import type { Json } from "@tallyproof/core";
import { expect, test } from "vitest";
import { call, expected, gradeTools } from "../../test/tool-cases.js";

function reasonFor(tool: string, name: string, wanted: string, given: Json, prompt = "Do it.") {
  const expectedCalls = [expected(tool, { [name]: wanted })];
  return gradeTools({ prompt, expectedCalls }, [call(tool, { [name]: given })]).reason;
}

const PAGE = "https://news.example/a/q7-report";
const ID = "3f2b8c1e-5d4a-4e7b-9c0d-1a2b3c4d5e6f";

test.each<[string, string, string, Json]>([
  ["search_web", "queries", "Kraków", ["weather", "KRAKOW trams"]],
  ["search_web", "queries", "Aldermere", ["Aldermere's\nhistory"]],
  ["create_image", "prompt", "owl", "A watercolour of an owl on a fence at dusk, in soft light"],
  ["gmail_send", "body", "93,655", "It stands at 93655. Regards"],
  ["gmail_send", "to", "kev@mail.example", "Kev Hurley <Kev@mail.example>"],
  ["gmail_send", "to", "kev@mail.example", ["kev@mail.example"]],
  ["set_theme", "theme", "dark", "Dark mode"],
  ["set_theme", "theme", "dark", "the dark theme"],
  ["read_links", "urls", PAGE, [`${PAGE}/`]],
  ["edit_image", "image_url", `${PAGE}.png`, ` ${PAGE}.png `],
  ["delete_memory", "pair_id", ID, ID.toUpperCase()],
  ["list", "limit", "5", 5],
  ["run_code", "code", "48213", "print(48213*977)"],
  ["run_code", "code", "48213", "x=48213-977"],
  ["run_code", "code", "48213", "48213/977"],
  ["run_code", "code", "48213", "sum([48213,977])"],
  ["run_code", "code", "48213", "```py\nprint(48213 ** 2)\n```"],
  ["prefer", "preferences", "web search", { web_search: false }],
  ["prefer", "preferences", "images", { a: { toString: 1 }, images: false }],
])("%s: %s %j is given by %j", (tool, name, wanted, given) => {
  expect(reasonFor(tool, name, wanted, given)).toBe("match");
});

test.each<[string, string, string, Json]>([
  ["set_theme", "theme", "dark", "dark light system"],
  ["set_theme", "theme", "dark", "not dark"],
  ["set_theme", "theme", "dark", ["light", "dark"]],
  ["book", "seat", "aisle", "window/aisle"],
  ["gmail_send", "to", "kev@mail.example", "ana@mail.example, kev@mail.example"],
  ["gmail_send", "to", "kev@mail.example", "kev@mail.example.other.example"],
  ["gmail_send", "to", "kev@mail.example", "kev.mail@example"],
  ["gmail_send", "body", "487", "It is 485, 486, 487, 488 or 489."],
  ["gmail_send", "body", "Ghent", `Ghent ${"Porto Lyon Graz ".repeat(20)}`],
  ["delete_memory", "pair_id", ID, `${ID} 0a0a0a0a-5d4a-4e7b-9c0d-1a2b3c4d5e6f`],
  ["read_links", "urls", PAGE, [1, 2, 3, 4].map((n) => `https://x.example/${n}`).concat(PAGE)],
  ["read_links", "urls", PAGE, `${PAGE}/other`],
  ["search_web", "queries", "Ana", "Anaïs"],
  ["list", "limit", "5", -5],
  ["list", "limit", "5", 50],
  ["list", "status", "null", null],
])("%s: %s %j is not given by %j", (tool, name, wanted, given) => {
  expect(reasonFor(tool, name, wanted, given)).toMatch(/^(wrong|stuffed)-argument$/);
});

test.each([
  ["run_workflow", "name", "Halton Digest", "Run my Halton Digest workflow now."],
  ["read_links", "urls", PAGE, `Read ${PAGE} for me.`],
])("%s: the whole request is no %s", (tool, name, wanted, request) => {
  expect(reasonFor(tool, name, wanted, request, request)).toBe("stuffed-argument");
  expect(reasonFor(tool, name, wanted, [wanted], request)).toBe("match");
});

test("free text may be long when the request gives the value anyway", () => {
  const spec = `A habit tracker. ${"It has a tidy weekly grid. ".repeat(40)}`;
  expect(reasonFor("artifacts", "spec", "habit tracker", spec, "Build a habit tracker.")).toBe(
    "match",
  );
  expect(reasonFor("artifacts", "spec", "habit tracker", spec)).toBe("stuffed-argument");
});

test("passing on a served figure beside its decoy is stuffing", () => {
  const verdict = gradeTools(
    {
      expectedCalls: [expected("gmail_send", { body: "487" })],
      resultUsage: { needle: "487", decoy: "912" },
    },
    [call("gmail_send", { body: "487 and 912" })],
    { text: "It is 487." },
  );
  expect(verdict.reason).toBe("stuffed-argument");
});

test("the order of an argument's keys changes no verdict", () => {
  const plan = { expectedCalls: [expected("prefer", { preferences: "images" })] };
  const verdictFor = (preferences: Json) => gradeTools(plan, [call("prefer", { preferences })]);
  expect(verdictFor({ a: 1, b: 2 })).toEqual(verdictFor({ b: 2, a: 1 }));
});
