import { practiceChain } from "@tallyproof/validator";
import { expect, test } from "vitest";
import {
  key,
  program,
  resigned,
  toyChallenge,
  toySubnet,
} from "../../../validator/test/toy-subnet.js";
import { correctedWeight } from "./corrections.js";
import { weighLedger } from "./weights.js";

const practice = practiceChain();

function chainWithout(name) {
  async function snapshot(state) {
    const { neurons, ...rest } = await practice.snapshot(state);
    return { ...rest, neurons: neurons.filter(({ hotkey }) => hotkey !== key(name).address) };
  }
  return { ...practice, snapshot };
}

async function upgrade(toy, version) {
  await toy.adopt({ params: { version } });
  await toy.round();
}

test("registering the earlier of two copies last does not get both paid", async () => {
  const toy = await toySubnet();
  await toy.enter("parked", 0.6, { code: program("one") });
  await toy.enter("twin", 0.6, { code: program("one") });
  await toy.round(undefined, { chain: chainWithout("parked") });
  toy.wait(48);
  await toy.round();
  expect(toy.each("reason")).toEqual({ parked: "copy", twin: "champion" });
  expect((await toy.audit()).verdict).toBe("verified");
});

test("a champion who was banned across an upgrade is scored for it once cleared", async () => {
  const toy = await toySubnet();
  await toy.enter("champion", 0.8);
  await toy.enter("next", 0.5);
  await toy.round();
  const miner = key("champion").address;
  await toy.amend({ action: "ban", miner });
  await upgrade(toy, 2);
  await toy.amend({ action: "unban", miner });
  await toy.round();
  expect(toy.each("reason")).toEqual({ champion: "champion", next: "tail" });
});

test("a withdrawn upgrade strands nobody, even if its rules paid once before", async () => {
  const toy = await toySubnet();
  await toy.enter("holder", 0.5);
  await toy.round();
  await upgrade(toy, 2);
  await upgrade(toy, 1);
  await toy.enter("tail", 0.4);
  await toy.round();

  // No score for the tail comes in, which keeps the upgrade from taking effect.
  await toy.adopt({ params: { version: 2 } });
  await toy.enter("newcomer", 0.9);
  await toy.round([]);
  const [{ id }] = [...toy.state.submissions.values()].filter(({ name }) => name === "tail");
  while (!toy.state.rounds.at(-1).closed) {
    for (const name of ["v1", "v2", "v3"]) {
      const { scores, ...bundle } = await toy.share(name);
      await toy.import({ ...bundle, scores: scores.filter((it) => it.claim.submission !== id) });
    }
    toy.wait(13);
    await toy.round([]);
  }
  expect(toy.each("reason").newcomer).toBe("pending");
  await upgrade(toy, 1);
  expect(toy.each("reason").newcomer).toBe("champion");
});

test("scores voided while their rules were out of use are replaced when those return", async () => {
  const toy = await toySubnet();
  await toy.enter("champion", 0.8);
  await toy.round();
  const old = [...toy.state.scores.values()].filter(({ stage }) => stage === "final");
  await upgrade(toy, 2);
  for (const { id } of old) await toy.amend({ action: "void", score: id });
  await upgrade(toy, 1);
  expect(toy.each("reason")).toEqual({ champion: "champion" });
  await toy.round();
  expect(toy.each("reason")).toEqual({ champion: "champion" });
  expect(weighLedger(toy.state).policyHash).toBe(toy.state.policies[0].hash);
});

test("a reinstated submission that is then screened out is no longer awaited", async () => {
  const toy = await toySubnet();
  await toy.enter("original", 0.5);
  const submission = await toy.enter("accused", 0.1, { code: program("original") });
  await toy.round();
  await toy.amend({ action: "reinstate", submission });
  await toy.round();
  expect(correctedWeight(toy.state, 1, key("accused").address).awaitingScores).toEqual([]);
});

test("one validator cannot make an agent look cheap", async () => {
  const grade = (run, evidence) => ({ ...toyChallenge.grade(run, evidence), costUsd: 3 });
  const toy = await toySubnet({ roundRules: 1, challenge: { ...toyChallenge, grade } });
  await toy.enter("agent", 0.5);
  await toy.toFinalStage();
  const free = ({ result }) => ({ result: { ...result, costUsd: 0 } });
  await toy.import(await resigned(await toy.share("v1"), "v1", free));
  await toy.round();
  expect(weighLedger(toy.state).entries).toMatchObject([{ cost: 3 }]);
});

test.each([
  ["costUsd", { costUsd: Number.MAX_VALUE }],
  ["characters", { toolCalls: { seed: "1".repeat(70_000), cases: [] } }],
])("a result beyond the limit on %s is refused", async (named, extra) => {
  const toy = await toySubnet();
  await toy.enter("agent", 0.5);
  await toy.toFinalStage();
  const swell = ({ result }) => ({ result: { ...result, ...extra } });
  expect(await toy.import(await resigned(await toy.share("v1"), "v1", swell))).toMatchObject([
    { status: "refused", reason: { message: expect.stringContaining(named) } },
  ]);
});

test("a burn that cannot reach the chain is not handed to the miners", async () => {
  const burn = { hotkey: key("stranger").address, share: 0.9 };
  const toy = await toySubnet({ incentive: { mechanism: "king-of-the-hill", burn } });
  await toy.enter("miner", 0.5);
  await toy.round();
  expect(toy.state.rounds[0].closed.record.payload).toBeNull();
  expect(weighLedger(toy.state).payload).toMatchObject({ reason: "burn-unregistered" });
});

test("a made-up chain cannot follow a real one", async () => {
  const toy = await toySubnet();
  const snapshot = async (state) => ({ ...(await practice.snapshot(state)), practice: undefined });
  await toy.round(undefined, { chain: { ...practice, snapshot } });
  await expect(toy.round()).rejects.toThrow("its chain is made up");
});

test("a policy whose validators could never agree is refused before it stalls a round", async () => {
  const challenge = { ...toyChallenge, allSolved: () => 0 };
  await expect(toySubnet({ challenge })).rejects.toThrow("the round's seed on the final stage");
});

test("a screener can ask for a share of the champion's score, as planStages does", async () => {
  const plan = (params) =>
    toyChallenge.plan(params).with(0, { ...toyChallenge.plan(params)[0], leaderShare: 0.9 });
  const toy = await toySubnet({ challenge: { ...toyChallenge, plan } });
  await toy.enter("leader", 0.8);
  await toy.round();
  await toy.enter("close", 0.75);
  await toy.enter("far", 0.7);
  await toy.round();
  expect(toy.each("reason")).toEqual({ leader: "champion", close: "tail", far: "screened-out" });
  expect(toy.each("message").far).toContain("passes at 0.72");
});

/** Plays a round in which only the scores that `arrives` lets through come in. */
async function roundOf(toy, arrives) {
  for (await toy.round([]); !toy.state.rounds.at(-1).closed; await toy.round([])) {
    const before = toy.state.length;
    for (const { claim, submission } of toy.duties()) {
      const name = ["v1", "v2", "v3"].find((it) => key(it).address === claim.validator);
      if (!arrives(submission.name, name)) continue;
      const { scores } = await toy.share(name);
      await toy.import({ scores: scores.filter((it) => it.claim.submission === submission.id) });
    }
    if (toy.state.length === before) toy.wait(25);
  }
  return toy.each("reason");
}

test.each([
  ["runs for no validator", (miner) => miner !== "parser", "pending", "champion"],
  ["one validator ignores", (miner, by) => miner !== "parser" || by !== "v1", "tail", "champion"],
  ["is not scored, like everybody else,", () => false, "champion", "tail"],
])("a champion that %s has three tries at an upgrade", async (_, arrives, parser, honest) => {
  const toy = await toySubnet();
  await toy.enter("parser", [0.9, 0.3]);
  await toy.enter("honest", 0.6);
  await toy.round();
  await toy.adopt({ params: { version: 2 } });
  await roundOf(toy, arrives);
  expect(await roundOf(toy, arrives)).toEqual({ parser: "champion", honest: "tail" });
  expect(await roundOf(toy, arrives)).toEqual({ parser, honest });
  await toy.round();
  expect(toy.each("reason")).toEqual({ parser: "tail", honest: "champion" });
});
