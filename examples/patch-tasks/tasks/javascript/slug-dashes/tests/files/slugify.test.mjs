import assert from "node:assert/strict";
import { test } from "node:test";
import { slugify } from "./slugify.mjs";

test("lowers the case", () => assert.equal(slugify("Two Words"), "two-words"));
test("joins runs of marks", () => assert.equal(slugify("a,  b"), "a-b"));
test("trims both ends", () => assert.equal(slugify("(draft)"), "draft"));
test("a title of marks is empty", () => assert.equal(slugify("?!"), ""));
