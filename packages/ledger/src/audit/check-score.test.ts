import { sha256 } from "@tallyproof/core";
import { expect, test } from "vitest";
import { putObject } from "../../../validator/src/store/store.js";
import { key, resigned, toyChallenge, toySubnet } from "../../../validator/test/toy-subnet.js";

const inflate = () => ({ result: { score: 1 } });
const codes = (remarks) => [...new Set(remarks.map(({ code }) => code))];
const gradedBy = (grade) => ({ challenges: [{ ...toyChallenge, grade }] });

async function awaitingValidators(settings) {
  const toy = await toySubnet(settings);
  await toy.enter("miner", 0.6);
  await toy.toFinalStage();
  const [{ claim }] = toy.duties();
  const name = ["v1", "v2", "v3", "v4"].find((it) => key(it).address === claim.validator);
  return { toy, name, bundle: await toy.share(name) };
}

test.each([
  [["v1", "v2", "v3"], 2],
  [["v1", "v2", "v3", "v4"], 3],
])(
  "with validators %j a lie is recorded, counts for nothing and stops nobody",
  async (validators, counted) => {
    const { toy, name, bundle } = await awaitingValidators({ validators });
    expect(await toy.import(await resigned(bundle, name, inflate))).toMatchObject([
      { status: "refuted", reason: { message: expect.stringContaining("its score is 1") } },
    ]);
    await toy.round();
    const finals = toy.each("runs").miner.filter(({ stage }) => stage === "final");
    expect(finals.filter(({ status }) => status === "counted")).toHaveLength(counted);
    expect(toy.each("score").miner).toBeCloseTo(0.6, 2);
    expect(await toy.audit()).toMatchObject({
      verdict: "verified",
      notes: [{ code: "WRONG_SCORE", validator: key(name).address }],
    });
  },
);

test("the refutation of private evidence gives none of it away", async () => {
  const challenge = { ...toyChallenge, evidence: "private" };
  const { toy, name, bundle } = await awaitingValidators({ challenge });
  await toy.import(await resigned(bundle, name, inflate));
  expect([...toy.state.scores.values()].at(-1).voided).toBe(
    "Its private evidence does not give this result.",
  );
});

test("evidence that only trips the grader is refused, so audits stay complete", async () => {
  const { toy, name, bundle } = await awaitingValidators();
  const forged = await resigned(bundle, name, () => ({ evidenceHash: sha256("null") }));
  const scores = forged.scores.map((score) => ({ ...score, evidence: "null" }));
  expect(await toy.import({ ...forged, scores })).toMatchObject([{ status: "refused" }]);
  expect((await toy.audit()).verdict).toBe("verified");
});

test.each([
  ["strikes an honest score", (claim) => claim, { refuted: "I say so." }, "WRONG_REFUTATION"],
  ["vouches for a lie", inflate, { confirmed: true }, "WRONG_SCORE"],
])("a keeper that %s is caught", async (_, change, regrading, code) => {
  const { toy, name, bundle } = await awaitingValidators();
  const [{ evidence, ...score }] = (await resigned(bundle, name, change)).scores;
  await toy.keeper.append({ type: "score", ...score, ...regrading });
  await putObject(toy.store.public, evidence);
  const { problems } = await toy.audit();
  expect(codes(problems)).toEqual([code]);
});

test("an auditor whose own code throws, or whose plug-in's data changed, accuses nobody", async () => {
  const pluginHashes = [sha256("plug-in")];
  const toy = await toySubnet({ pluginHashes });
  await toy.enter("miner", 0.6);
  await toy.round(undefined, { pluginHashes });
  const rules = {
    UNEXPECTED: gradedBy((run, evidence) => evidence.missing.score),
    PLUGIN_DIFFERS: gradedBy(() => ({ score: 0.1 })),
  };
  for (const [code, atHand] of Object.entries(rules)) {
    const { verdict, problems, notChecked } = await toy.audit({ ...atHand, pluginHashes });
    expect([verdict, problems, codes(notChecked)]).toEqual(["incomplete", [], [code]]);
  }
});
