import { expect, test } from "vitest";
import { table } from "./table.js";

test("figures align right, and a cell cannot start a line of its own", () => {
  const rows = [
    ["a\nfake row", "0.5"],
    ["b", "12.25"],
  ];
  expect(table(["name", "score"], rows).split("\n")).toEqual([
    "name        score",
    "──────────  ─────",
    "a fake row    0.5",
    "b           12.25",
  ]);
});
