import { expect, test } from "vitest";
import { ATTRIBUTES } from "./attributes.js";
import { MEN, WOMEN } from "./people.js";
import { HOME_THEMES } from "./small-talk/home.js";
import { LEISURE_THEMES } from "./small-talk/leisure.js";
import { WORK_THEMES } from "./small-talk/work.js";
import * as lists from "./values.js";

const values = [...Object.values(lists).flat(), ...WOMEN, ...MEN].map((each) => each.toLowerCase());

test("no value or name is in two lists", () => {
  expect(values.filter((value, index) => values.indexOf(value) !== index)).toEqual([]);
});

test("neither small talk nor a predicate names a value", () => {
  const predicates = ATTRIBUTES.map((attribute) => [attribute.predicates, attribute.spoken]);
  const grammar = JSON.stringify([HOME_THEMES, LEISURE_THEMES, WORK_THEMES, predicates]);
  const used = new Set(grammar.toLowerCase().match(/[a-z]+/g));
  expect(values.filter((value) => used.has(value) || used.has(`${value}s`))).toEqual([]);
});

test("every attribute has a plain predicate and a paraphrase for each version", () => {
  expect(ATTRIBUTES.filter(({ predicates }) => predicates.length !== 4)).toEqual([]);
});
