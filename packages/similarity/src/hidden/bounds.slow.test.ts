// Input made to exhaust the search. A quadratic step would take hours on any of these.
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { functions } from "../../test/programs.js";
import { bytesFile } from "../../test/wrappings.js";
import { createDetector, decodedFiles } from "../index.js";

const code = functions("original").join("");
const legibilityOf = (files) =>
  createDetector({ algorithmVersion: 2 }).fingerprint(files).legibility;

test("a bomb uses up the bound, and what lies behind it is opaque", () => {
  const bomb = bytesFile("a.gz", gzipSync(Buffer.alloc(20_000_000, " "), { level: 1 }));
  const hidden = bytesFile("b.gz", gzipSync(code));
  const { opaqueShare, opaqueFiles } = legibilityOf([bomb, hidden]);
  expect([opaqueShare, opaqueFiles.map(({ path }) => path)]).toEqual([1, ["a.gz", "b.gz"]]);
});

test("no more than 10,000 pieces are opened", () => {
  const members = Array.from({ length: 10_050 }, (_, index) => gzipSync(`word ${index}`));
  expect(decodedFiles([bytesFile("a.gz", Buffer.concat(members))])).toHaveLength(10_000);
});

test.for([
  "\x1f\x8b\x08\x08",
  "\x1f\x8b\x08\0",
  "PK\x03\x04",
  '"a",',
  '"\\x',
  '"%%%',
  "1,",
  's+="a(";',
  "1]+[",
  "/*",
  "# 1\n",
  "A1=",
  '{"source":',
])("a megabyte of %j gets a result", (unit) => {
  const bytes = Buffer.alloc(1_000_000, unit, "latin1");
  const { opaqueBytes } = legibilityOf([bytesFile("a.py", bytes), bytesFile("b.txt", bytes)]);
  expect(opaqueBytes).toBeLessThanOrEqual(2 * bytes.length);
});
