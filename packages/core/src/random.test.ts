import { expect, test } from "vitest";
import { randomStream } from "./random.js";
import { mean, sampleVariance } from "./statistics.js";

const draw = (count, next) => Array.from({ length: count }, next);

test("a seed's values never change", () => {
  const random = randomStream("42", "example");
  expect([random.next(), random.int(1, 1000), random.shuffle([1, 2, 3, 4])]).toMatchInlineSnapshot(`
    [
      0.893892970896659,
      817,
      [
        1,
        2,
        3,
        4,
      ],
    ]
  `);
});

test("a fork does not depend on what was drawn before it", () => {
  const used = randomStream("42");
  used.next();
  expect(used.fork("a").next()).toBe(randomStream("42", "a").next());
});

test("names cannot run together", () => {
  expect(randomStream("4", "2").next()).not.toBe(randomStream("42").next());
});

test("int covers both ends, and shuffle reaches every order", () => {
  const random = randomStream("1");
  expect(new Set(draw(100, () => random.int(-1, 1)))).toEqual(new Set([-1, 0, 1]));
  expect(new Set(draw(200, () => random.shuffle([1, 2, 3]).join())).size).toBe(6);
});

test("normal draws have mean 0 and variance 1", () => {
  const values = draw(20_000, randomStream("1").normal);
  expect(mean(values)).toBeCloseTo(0, 1);
  expect(sampleVariance(values)).toBeCloseTo(1, 1);
});

test.each([undefined, 42, ""])("the seed %j is refused", (seed) => {
  expect(() => randomStream(seed)).toThrow('Pass a string, such as "42"');
});
