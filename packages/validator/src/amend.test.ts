import { correctedWeight, readLog } from "@tallyproof/ledger";
import { expect, test } from "vitest";
import { key, program, resigned, toySubnet } from "../test/toy-subnet.js";

const payingPolicy = ({ state }) =>
  state.policies.findIndex(({ hash }) => hash === state.rounds.at(-1).closed.record.policyHash);

test("an upgrade pays only once the champion and the tail are scored under it", async () => {
  const toy = await toySubnet();
  await toy.enter("tail", [0.5, 0.3]);
  await toy.enter("champion", [0.8, 0.6]);
  await toy.round();
  await toy.adopt({ params: { version: 2 } });
  await toy.enter("newcomer", [0.4, 0.4]);

  // Only the newcomer's scores come in, and the rest run out of time.
  await toy.round([]);
  while (!toy.state.rounds[1].closed) {
    for (const name of ["v1", "v2", "v3"]) {
      const bundle = await toy.share(name);
      const isNew = ({ claim }) => toy.state.submissions.get(claim.submission).name === "newcomer";
      await toy.import({ ...bundle, scores: bundle.scores.filter(isNew) });
    }
    toy.wait(13);
    await toy.round([]);
  }
  expect(payingPolicy(toy)).toBe(0);
  expect(toy.each("reason")).toEqual({ tail: "tail", champion: "champion", newcomer: "pending" });

  await toy.round();
  expect(payingPolicy(toy)).toBe(1);
  expect(toy.each("reason")).toEqual({ tail: "tail", champion: "champion", newcomer: "tail" });
  expect(toy.each("score").champion).toBeCloseTo(0.6, 2);
  expect((await toy.audit()).verdict).toBe("verified");
});

test.each([
  [0.61, "tail"],
  [0.7, "champion"],
])("after an upgrade an older runner-up at %d against 0.6 is %s", async (skill, reason) => {
  const toy = await toySubnet();
  await toy.enter("older", [0.5, skill]);
  await toy.enter("holder", [0.8, 0.6]);
  await toy.round();
  await toy.adopt({ params: { version: 2 } });
  await toy.round();
  expect(toy.each("reason").older).toBe(reason);
});

test("a change that keeps scores comparable holds at once, and old rounds still verify", async () => {
  const toy = await toySubnet();
  await toy.enter("first", 0.6);
  await toy.enter("second", 0.62);
  await toy.round();
  await toy.adopt({ incentive: { mechanism: "king-of-the-hill", params: { margin: 0.01 } } });
  const scores = toy.state.scores.size;
  await toy.round();
  expect([toy.each("reason").second, toy.state.scores.size]).toEqual(["champion", scores]);
  expect((await toy.audit()).verdict).toBe("verified");
});

test("rules do not change in the middle of a round, or for another subnet", async () => {
  const toy = await toySubnet();
  await expect(toy.adopt({ subnet: { name: "toy", netuid: 8 } })).rejects.toThrow(
    "subnet.netuid is 8",
  );
  await toy.enter("miner", 0.6);
  await toy.round([]);
  await expect(toy.adopt({ deadlineHours: 1 })).rejects.toThrow("round 1 is open");
});

test("only the owner amends, and an amendment cannot be played again", async () => {
  const toy = await toySubnet();
  const ban = { action: "ban", miner: key("miner").address };
  await expect(toy.amend(ban, "v1")).rejects.toThrow("its signature is not that of");
  const { type, amendment, signature } = await toy.amend(ban);
  await toy.amend({ ...ban, action: "unban" });
  await expect(toy.keeper.append({ type, amendment, signature })).rejects.toThrow("signature");
});

test("a ban moves the crown, rewrites nothing, and shows as a correction", async () => {
  const toy = await toySubnet();
  await toy.enter("banned", 0.8);
  await toy.enter("next", 0.5);
  await toy.round();
  const before = await toy.store.readLedger();
  await toy.amend({ action: "ban", miner: key("banned").address });
  await toy.enter("again", 0.9, { miner: "banned" });
  await toy.round();

  expect(toy.each("reason")).toEqual({ banned: "banned", next: "champion", again: "banned" });
  expect(toy.each("runs").again).toEqual([]);
  expect((await toy.store.readLedger()).startsWith(before)).toBe(true);
  expect(correctedWeight(toy.state, 1, key("next").address)).toMatchObject({
    recorded: expect.closeTo(0.1),
    corrected: 1,
  });
});

test("a reinstated submission is scored, with the seniority that it always had", async () => {
  const toy = await toySubnet({ roundRules: 1 });
  await toy.enter("original", 0.4);
  const id = await toy.enter("accused", 0.7, { code: program("original") });
  await toy.enter("later", 0.71);
  await toy.round();
  expect(toy.each("reason")).toMatchObject({ accused: "copy", later: "champion" });

  await toy.amend({ action: "reinstate", submission: id });
  const correction = () => correctedWeight(toy.state, 1, key("accused").address);
  expect(correction()).toMatchObject({ corrected: 0, awaitingScores: [id] });
  await toy.round();
  expect(toy.each("reason")).toMatchObject({ accused: "champion", later: "tail" });
  expect(correction()).toMatchObject({
    recorded: 0,
    corrected: expect.closeTo(0.9),
    awaitingScores: [],
  });
  await expect(toy.amend({ action: "reinstate", submission: id })).rejects.toThrow(
    "is held as a copy",
  );
  expect((await toy.audit()).verdict).toBe("verified");
});

test("the audit names a liar, and passes once the lie is voided", async () => {
  const toy = await toySubnet({ roundRules: 1 });
  await toy.enter("miner", 0.6);
  await toy.toFinalStage();
  await toy.import(await resigned(await toy.share("v2"), "v2", () => ({ result: { score: 1 } })));
  await toy.round();

  const { verdict, problems } = await toy.audit();
  expect([verdict, problems]).toMatchObject([
    "failed",
    [{ code: "WRONG_SCORE", validator: key("v2").address }],
  ]);
  expect(readLog(await toy.store.readLedger()).records[problems[0].index - 1].type).toBe("score");

  await toy.amend({ action: "void", score: problems[0].scoreId });
  await toy.round();
  // No fourth validator exists, so the honest majority upholds the score.
  expect(toy.each("reason")).toEqual({ miner: "champion" });
  expect(await toy.audit()).toMatchObject({
    verdict: "verified",
    notes: [{ code: "WRONG_SCORE" }],
  });
});

test("voiding a lying screener gives its victim another", async () => {
  const toy = await toySubnet({ roundRules: 1 });
  await toy.enter("victim", 0.6);
  await toy.round([]);
  const [{ claim }] = toy.duties();
  const liar = ["v1", "v2", "v3"].find((name) => key(name).address === claim.validator);
  const [{ id }] = await toy.import(
    await resigned(await toy.share(liar), liar, () => ({ result: { score: 0 } })),
  );
  await toy.round();
  expect(toy.each("reason")).toEqual({ victim: "screened-out" });

  await toy.amend({ action: "void", score: id });
  await toy.round();
  expect(toy.each("reason")).toEqual({ victim: "champion" });
  expect(correctedWeight(toy.state, 1, key("victim").address)).toMatchObject({
    recorded: 0,
    corrected: 1,
  });
  expect((await toy.audit()).verdict).toBe("verified");
});
