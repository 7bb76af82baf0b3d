import { expect, test } from "vitest";
import { CATALOGUE } from "./catalogue.js";

test("the catalogue has Ditto's 37 tools, four of them retrievals", () => {
  expect(new Set(CATALOGUE.map(({ name }) => name)).size).toBe(37);
  expect(CATALOGUE.filter(({ retrieval }) => retrieval).map(({ name }) => name)).toEqual([
    "search_memories",
    "search_subjects",
    "search_memories_in_subjects",
    "fetch_memories",
  ]);
});

test("parameters are JSON Schema, and optional ones are not required", () => {
  expect(CATALOGUE.find(({ name }) => name === "search_web")?.parameters).toMatchObject({
    type: "object",
    properties: {
      queries: { type: "array", items: { type: "string" } },
      num_results: { type: "integer" },
      search_mode: { type: "string" },
    },
    required: ["queries"],
  });
});
