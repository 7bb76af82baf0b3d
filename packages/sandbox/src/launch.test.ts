import { expect, test } from "vitest";
import { copyBudget, insidePath, parseListeners, resolveEnvironment } from "./launch.js";

test("a path inside the sandbox cannot climb out of it", () => {
  expect(insidePath("/../../logs/./a/")).toBe("/logs/a");
  expect(() => insidePath("logs")).toThrow('Start it with "/".');
});

test("a listener must be a plain http URL", () => {
  expect(() => parseListeners({ tools: "127.0.0.1:80" })).toThrow("reach.tools is not an http:");
});

test("a variable that cannot be set is named, and its value is not", () => {
  expect(() => resolveEnvironment({ KEY: "secret\0" }, {})).toThrow(/^(?!.*secret).*"KEY"/);
});

test("empty files use up a copy's budget too", () => {
  const spend = copyBudget("/logs");
  for (let file = 0; file < 100_000; file++) spend(0);
  expect(() => spend(0)).toThrow("/logs holds more than the limit of 100000 files.");
});
