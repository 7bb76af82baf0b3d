import type { Json, ToolCase } from "@tallyproof/core";
import { expect, test } from "vitest";
import { generateDataset, mockToolResult } from "./index.js";

const toolCase: ToolCase = {
  id: "case",
  family: "example",
  userId: "user",
  prompt: "How many seats has Elmford Stadium?",
  expectedCalls: [],
  fixtures: [
    { tool: "search_web", needs: "Elmford", result: "See /seats", failFirst: "Try again." },
    { tool: "read_links", needs: "https://a.example/seats", result: "4,200 seats" },
  ],
};
const dataset = { ...generateDataset({ seed: "42", size: "small" }), toolCases: [toolCase] };
const search = { name: "search_web", args: { queries: ["ELMFORD seats"] } };
const read = (args: Json) => mockToolResult(dataset, "case", { name: "read_links", args });

test("a recovery case fails the tool's first call, and only that", () => {
  const failure = { result: "", error: "Try again." };
  expect(mockToolResult(dataset, "case", search, [])).toEqual(failure);
  expect(mockToolResult(dataset, "case", search, [{ name: "read_links" }])).toEqual(failure);
  expect(mockToolResult(dataset, "case", search, [search])).toEqual({ result: "See /seats" });
});

test("a chain cannot be skipped", () => {
  expect(read({ urls: ["https://a.example/seats"] })).toEqual({ result: "4,200 seats" });
  expect(read({ urls: ["https://a.example/guess"] }).result).not.toContain("4,200");
  expect(read(null).result).not.toContain("4,200");
});

test("arguments of any depth are read", () => {
  let args: Json = "https://a.example/seats";
  for (let depth = 0; depth < 50_000; depth++) args = [args];
  expect(read(args)).toEqual({ result: "4,200 seats" });
});

test.each(["search_memories", "no_such_tool", "constructor"])("%s gets an error", (name) => {
  expect(mockToolResult(dataset, "case", { name })).toEqual({
    result: "",
    error: expect.any(String),
  });
});

test("every other tool answers a memory case too, and the same way each time", () => {
  const caseId = dataset.memoryCases[0]?.id ?? "";
  for (const { name } of dataset.tools.filter(({ retrieval }) => !retrieval)) {
    const reply = mockToolResult(dataset, caseId, { name });
    expect(reply).toEqual({ result: expect.stringMatching(/^[^#]+$/) });
    expect(mockToolResult(dataset, caseId, { name }, [{ name }])).toEqual(reply);
  }
});

test("names a case that the dataset lacks", () => {
  expect(() => mockToolResult(dataset, "lost", search)).toThrow('The dataset has no case "lost"');
});
