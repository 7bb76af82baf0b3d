import fc from "fast-check";
import { expect, test } from "vitest";
import { key, resigned, toyChallenge, toySubnet } from "../test/toy-subnet.js";

async function awaitingValidators(options = {}) {
  const toy = await toySubnet(options);
  await toy.enter("first", 0.5);
  await toy.enter("second", 0.7);
  await toy.toFinalStage();
  return toy;
}
const statuses = (results) => results.map(({ status, reason }) => reason?.code ?? status);
const withScore = (score) => () => ({ result: { score } });

test("bundles give the same weights in any order, and twice", async () => {
  const together = await awaitingValidators();
  await together.round();
  const orders = fc.shuffledSubarray(["v1", "v2", "v3", "v1", "v2"], { minLength: 5 });
  await fc.assert(
    fc.asyncProperty(orders, async (order) => {
      const toy = await awaitingValidators();
      const bundles = new Map();
      for (const name of order) bundles.set(name, bundles.get(name) ?? (await toy.share(name)));
      const results = [];
      for (const name of order) results.push(...statuses(await toy.import(bundles.get(name))));
      await toy.round([]);
      expect(results.toSorted()).toEqual([
        ...Array(6).fill("recorded"),
        ...Array(4).fill("repeated"),
      ]);
      expect(toy.state.rounds[0].closed.record).toEqual(together.state.rounds[0].closed.record);
    }),
    { numRuns: 4 },
  );
});

test("running a share again hands out the same scores instead of signing new ones", async () => {
  const toy = await awaitingValidators();
  const first = await toy.share("v1");
  const neverRuns = { ...toyChallenge, run: () => Promise.reject(new Error("ran again")) };
  expect(await toy.share("v1", { challenges: [neverRuns] })).toEqual(first);
});

test("a score fits only the run that it was signed for", async () => {
  const toy = await awaitingValidators();
  const bundle = await toy.share("v1");
  const records = toy.state.length;
  const refusals = async (forged) => [...new Set(statuses(await toy.import(await forged)))];

  expect(await refusals(resigned(bundle, "v2", withScore(1)))).toEqual(["BAD_SIGNATURE"]);
  const outsider = () => ({ validator: key("outsider").address });
  expect(await refusals(resigned(bundle, "outsider", outsider))).toEqual(["NOT_ASSIGNED"]);
  expect(await refusals(resigned(bundle, "v1", () => ({ round: 2 })))).toEqual(["NOT_FOUND"]);
  for (const change of [
    { seed: "1" },
    { terms: { version: 2 } },
    { policyHash: "0".repeat(64) },
    { subnet: { name: "toy", netuid: 8 } },
  ]) {
    expect(await refusals(resigned(bundle, "v1", () => change))).toEqual(["WRONG_DECISION"]);
  }
  const swapped = {
    ...bundle,
    scores: bundle.scores.map((score) => ({ ...score, evidence: "{}" })),
  };
  expect(await refusals(swapped)).toEqual(["CHANGED_OBJECT"]);
  expect(toy.state.length).toBe(records);
});

test("two conflicting scores are reported, neither counts, and a reserve steps in", async () => {
  const validators = ["v1", "v2", "v3", "v4"];
  const toy = await awaitingValidators({ validators });
  const [{ claim }] = toy.duties();
  const twoFaced = validators.find((name) => key(name).address === claim.validator);
  const bundle = await toy.share(twoFaced);
  await toy.import(bundle);
  expect(statuses(await toy.import(await resigned(bundle, twoFaced, withScore(1))))).toContain(
    "conflict",
  );
  await toy.round();

  const finals = toy.each("runs").first.filter(({ stage }) => stage === "final");
  expect(finals.map(({ status }) => status).toSorted()).toEqual([
    "conflict",
    "conflict",
    "counted",
    "counted",
    "counted",
  ]);
  const { verdict, notes } = await toy.audit();
  expect(verdict).toBe("verified");
  expect(notes).toContainEqual(
    expect.objectContaining({ code: "CONFLICT", validator: claim.validator }),
  );
});

test("a validator is replaced only after its deadline, and its late scores are refused", async () => {
  const validators = ["v1", "v2", "v3", "v4"];
  const toy = await awaitingValidators({ validators });
  const [{ claim }] = toy.duties();
  const late = validators.find((name) => key(name).address === claim.validator);
  const others = validators.filter((name) => name !== late);
  const bundle = await toy.share(late);

  toy.wait(23);
  expect((await toy.round(others)).status).toBe("awaiting-validators");
  const early = {
    type: "reassignment",
    round: 1,
    submission: claim.submission,
    stage: "final",
    from: claim.validator,
    to: null,
    cause: "deadline",
  };
  await expect(toy.keeper.append(early)).rejects.toThrow("has missed no deadline");
  toy.wait(2);
  expect((await toy.round(others)).status).toBe("closed");
  expect(new Set(statuses(await toy.import(bundle)))).toEqual(new Set(["REPLACED"]));
  expect(toy.each("reason")).toEqual({ first: "tail", second: "champion" });
  expect((await toy.audit()).verdict).toBe("verified");
});

test("one lying validator of three cannot move a median outside the honest two", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.double({ min: 0, max: 1, noNaN: true }),
      fc.constantFrom("v1", "v2", "v3"),
      async (lie, liar) => {
        const toy = await awaitingValidators({ roundRules: 1 });
        await toy.import(await resigned(await toy.share(liar), liar, withScore(lie)));
        await toy.round();
        const honest = toy
          .each("runs")
          .first.filter(
            ({ stage, validator }) => stage === "final" && validator !== key(liar).address,
          )
          .map(({ score }) => score.result.score);
        expect(toy.each("score").first).toBeGreaterThanOrEqual(Math.min(...honest));
        expect(toy.each("score").first).toBeLessThanOrEqual(Math.max(...honest));
      },
    ),
    { numRuns: 8 },
  );
});

test("private evidence is graded on import, since no outsider can", async () => {
  const toy = await awaitingValidators({ challenge: { ...toyChallenge, evidence: "private" } });
  const lie = await resigned(await toy.share("v1"), "v1", withScore(1));
  expect(statuses(await toy.import(lie))).toEqual(["WRONG_SCORE", "WRONG_SCORE"]);
});

test("so is public evidence on which the consensus rests", async () => {
  const plan = (params) => toyChallenge.plan(params).map((stage) => ({ ...stage, seed: "round" }));
  const toy = await awaitingValidators({
    challenge: { ...toyChallenge, plan, allSolved: () => 0 },
  });
  const lie = await resigned(await toy.share("v1"), "v1", withScore(1));
  expect(statuses(await toy.import(lie))).toEqual(["WRONG_SCORE", "WRONG_SCORE"]);
});

test("private evidence that trips the grader is refused, and stops no other bundle", async () => {
  const toy = await awaitingValidators({ challenge: { ...toyChallenge, evidence: "private" } });
  const { scores, ...bundle } = await toy.share("v1");
  const [first, { evidence, claim }] = scores;
  const swapped = { ...bundle, scores: [{ ...first, evidence }] };
  const forged = await resigned(swapped, "v1", () => ({ evidenceHash: claim.evidenceHash }));
  const results = await toy.import(forged, await toy.share("v2"));
  expect(statuses(results).sort()).toEqual(["WRONG_SCORE", "recorded", "recorded"]);
});
