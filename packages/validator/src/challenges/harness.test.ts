import { type MemoryFamily, packHash, publicPack } from "@tallyproof/dataset-generator";
import { harnessRules } from "@tallyproof/ledger";
import { expect, test } from "vitest";

import { harnessChallenge } from "./harness.js";
import { publishedWordingWarning } from "./published-wording.js";
import second from "../../../../tools/src/solver/fixtures/second-pack.json" with { type: "json" };

const secret = { ...second, name: "secret" };
const renamed = { ...publicPack(), name: "renamed" };
const riddles: MemoryFamily = {
  kind: "memory",
  name: "riddles",
  version: 1,
  quota: { small: 1, medium: 1, full: 1 },
  generate: (scene) => ({
    question: "which?",
    key: { kind: "value", expected: "Oak" },
    evidence: [scene.tell("Oak")],
  }),
};
const atHand = { packs: [secret, renamed], families: [riddles] };
const plan = (params: object) =>
  harnessChallenge(atHand).plan({
    size: "small",
    model: null,
    compareBehaviour: false,
    pack: "practice",
    ...params,
  });

test("a new policy takes version 3 and its rules, and pins the pack by its hash", () => {
  const [stage] = plan({ pack: "secret", selection: { quotas: { riddles: 3 } } });
  expect(stage?.terms).toMatchObject({
    generatorVersion: 3,
    ruleset: "default@2",
    pack: packHash(secret),
  });

  const run = { stage, seed: "1" };
  const { memoryCases, pack } = harnessRules(atHand).dataset(run);
  expect(pack?.name).toBe("secret");
  expect(memoryCases.filter(({ family }) => family === "riddles")).toHaveLength(3);
  expect(() => harnessRules({ families: [riddles] }).dataset(run)).toThrow(
    `the pack ${packHash(secret)}`,
  );
});

test("a pack that is unknown, or at hand and not named, is refused", () => {
  expect(() => plan({ pack: "secrte" })).toThrow("Choose from secret, renamed, practice");
  expect(() => harnessChallenge(atHand).plan({ model: null })).toThrow("name none");
});

test.each([
  [{}, true],
  [{ selection: { families: ["riddles", "canary"] } }, true],
  [{ pack: "secret" }, false],
  [{ pack: "renamed" }, true],
  [{ selection: { families: "own" } }, false],
  [{ selection: { families: ["riddles"] } }, false],
])("%j pays for published wording: %s", (params, isPublished) => {
  expect(publishedWordingWarning({ stages: plan(params) }) !== undefined).toBe(isPublished);
});

test("so does an older version", () => {
  const stages = harnessChallenge().plan({ model: null, size: "small", generatorVersion: 2 });
  expect(stages[0]?.terms).toMatchObject({ ruleset: "default@1" });
  expect(publishedWordingWarning({ stages })).toContain("PUBLISHED WORDING");
});

test.each([
  [secret, false],
  [renamed, true],
])("a sealed pack is published wording only if it copies the public one (%#)", (pack, isCopy) => {
  const stages = harnessChallenge().plan({ model: null, size: "small" }, { pack });
  const challenge = { assets: { pack: { hash: "", sealedUntil: "2999-01-01T00:00:00Z" } } };
  expect(publishedWordingWarning({ stages, challenge }) !== undefined).toBe(isCopy);
});
