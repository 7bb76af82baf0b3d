import assert from "node:assert/strict";
import { test } from "node:test";
import { mergeRanges } from "./ranges.mjs";

const merge = (...ranges) => mergeRanges(ranges).join(" ");

test("keeps separate ranges", () => assert.equal(merge([5, 6], [1, 2]), "1,2 5,6"));
test("joins touching ranges", () => assert.equal(merge([1, 2], [2, 4]), "1,4"));
test("absorbs an inner range", () => assert.equal(merge([0, 9], [4, 5]), "0,9"));
test("joins past an inner range", () => assert.equal(merge([0, 9], [1, 2], [8, 12]), "0,12"));
