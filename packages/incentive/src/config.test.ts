import { expect, test } from "vitest";
import * as z from "zod";
import { entries } from "../test/entries.js";
import { type IncentiveConfig, incentiveConfigSchema, mechanismFromConfig } from "./config.js";

const build = (config: object) => () => mechanismFromConfig(config as IncentiveConfig);

test("parameters are laid over the preset, and the result bears its name", () => {
  const mechanism = mechanismFromConfig({
    mechanism: "ditto-august",
    params: { z: 2, margin: undefined },
  });
  expect(mechanism.params).toMatchObject({ z: 2, margin: 0.007, tailSize: 4 });
  expect(mechanism.weigh([]).mechanism).toBe("ditto-august");
});

test("a burn takes its share, and everything when nobody is eligible", () => {
  const mechanism = mechanismFromConfig({
    mechanism: "king-of-the-hill",
    burn: { hotkey: "owner", share: 0.8 },
  });
  expect(mechanism.weigh(entries({ a: 0.5, b: 0.4 })).weights).toEqual({
    owner: 0.8,
    a: expect.closeTo(0.18, 12),
    b: expect.closeTo(0.02, 12),
  });
  expect(mechanism.weigh([])).toMatchObject({ outcome: "nobody-eligible", weights: { owner: 1 } });
});

test("a burn hotkey that also mines gets both", () => {
  const mechanism = mechanismFromConfig({ mechanism: "ridges", burn: { hotkey: "a", share: 0.5 } });
  expect(mechanism.weigh(entries({ a: 0.5 })).weights).toEqual({ a: 1 });
});

test("names what is wrong with a configuration", () => {
  expect(build({ mechanism: "koth" })).toThrow("one of king-of-the-hill, ditto-july");
  expect(build({ mechanism: "ridges", params: { margin: 0.1 } })).toThrow('"margin"');
  expect(build({ mechanism: "ridges", burn: { hotkey: "o", share: 2 } })).toThrow("burn.share");
});

test("the schema can be published as JSON Schema", () => {
  expect(JSON.stringify(z.toJSONSchema(incentiveConfigSchema()))).toContain("halfLifeHours");
});
