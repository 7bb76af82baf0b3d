import { once } from "node:events";
import { anchorHead, connectNode } from "@tallyproof/chain";
import { importBundles, memoryStore } from "@tallyproof/validator";
import { expect, onTestFinished, test } from "vitest";
import { standInNode } from "../../../chain/test/stand-in/node.js";
import { key, toyChallenge } from "../../../validator/test/toy-subnet.js";
import { served, until } from "../../test/served.js";
import { awaitOutcome, runValidator } from "../index.js";

const at = (name: string) => key(name).address;

test("a lost commit is sent again, and a ledger that fails changes no weight, even after a restart", async () => {
  const standIn = await standInNode({
    neurons: ["owner", "v1", "ada", "bo"].map((name) => ({
      hotkey: at(name),
      permit: name === "v1",
    })),
    ...{ pace: "clock", blockMs: 500, settings: { Tempo: 12 } },
  });
  onTestFinished(standIn.close);
  const node = connectNode(standIn.url);
  const keeper = await served(
    { node, validators: ["v2", "v3"].map(key), roundMinutes: 0.1, pollSeconds: 1 },
    { seedBlockDelay: 1 },
  );
  const { url } = keeper.service();
  const [shelf, logged] = [memoryStore().private, []];
  async function start() {
    const options = { node, shelf, validator: key("v1"), challenges: [toyChallenge] };
    const running = await runValidator(url, {
      ...options,
      port: 0,
      pollSeconds: 1,
      log: (it) => logged.push(it),
    });
    onTestFinished(running.stop);
    return running;
  }
  const logs = (event: string, from = logged.length) =>
    until(() => logged.slice(from).find((it) => it.event === event));
  const validator = await start();
  await awaitOutcome(url, await keeper.submit("ada"), { pollSeconds: 0.5 });

  await until(() => standIn.world().commits.length > 0);
  standIn.change((world) => world.commits.forEach((commit) => (commit.round = 1)));
  await logs("weights-lost");
  await logs("weights-set");
  expect(standIn.weightsOf(at("v1"))).toEqual({ [at("ada")]: 65_535 });

  // The keeper's word on the chain now contradicts the ledger that it serves.
  await anchorHead(node, key("owner"), { netuid: 7, length: 2, head: "a".repeat(64) });
  const failure = await until(() => logged.find(({ code }) => code === "LEDGER_FAILED"));
  expect(failure.message).toMatch(/rewritten\. KEEPING THE WEIGHTS OF ROUND \d+ ALIVE/);
  await keeper.submit("bo");
  await validator.stop();
  const restarted = await start();
  await Promise.all([logs("weights-sent"), logs("ledger-failed")]);
  expect((await (await fetch(`${restarted.url}/health`)).json()).tasks.ledger).toBe(
    "LEDGER_FAILED",
  );
  await logs("weights-set");
  expect(standIn.weightsOf(at("v1"))).toEqual({ [at("ada")]: 65_535 });
  expect(
    logged.filter(({ event }) => event === "scored").map(({ submission }) => submission),
  ).toSatisfy((ids) => new Set(ids).size === 1);
});

test("a ledger that another key founded is refused at first sight", async () => {
  const { url } = (await served()).service();
  const logged = [];
  const running = await runValidator(url, {
    ...{ node: "practice", shelf: memoryStore().private, validator: key("v1") },
    ...{ challenges: [toyChallenge], owner: at("ada"), port: 0, log: (it) => logged.push(it) },
  });
  onTestFinished(running.stop);
  const refusal = await until(() => logged.find(({ code }) => code === "WRONG_OWNER"));
  expect(refusal.message).toContain(`founded by ${at("owner")}`);
});

/** A practice validator with this key, and what it has logged. */
async function validating(keeper, name: string, challenge) {
  const logged = [];
  const running = await runValidator(keeper.service().url, {
    ...{ node: "practice", shelf: memoryStore().private, validator: key(name) },
    ...{ challenges: [challenge], port: 0, pollSeconds: 0.1, log: (it) => logged.push(it) },
  });
  onTestFinished(running.stop);
  return { logged, url: running.url };
}

const alone = {
  ...toyChallenge,
  plan: () => [{ name: "final", role: "final", validators: 1, seed: "round", terms: {} }],
};

test("a long share holds up no audit, and none of the scores that are done", async () => {
  const policy = { challenge: alone, validators: ["v1"] };
  const keeper = await served({ challenges: [alone] }, policy);
  await until(() => keeper.toy.state.rounds[0]?.closed);
  for (const name of ["ada", "bo"]) await keeper.submit(name);
  await keeper.restart({ roundMinutes: 0 });
  keeper.wait(3);
  let runs = 0;
  const run = (job) => (runs++ ? once(job.signal, "abort") : alone.run(job));
  const { url } = await validating(keeper, "v1", { ...alone, run });
  await until(() => [...keeper.toy.state.agenda].some(({ consensus }) => consensus));
  const audited = `tallyproof_verified_records ${keeper.toy.state.length}\n`;
  await until(async () => (await (await fetch(`${url}/metrics`)).text()).includes(audited));
  expect([runs, keeper.toy.state.scores.size]).toEqual([2, 1]);
});

const half = { ...alone, grade: () => ({ score: 0.5 }), allSolved: () => 0.5 };
const inflated = { grade: () => ({ score: 0.9 }), allSolved: () => 0.9 };

test.each([
  ["counts a lie", inflated, inflated, "counts it"],
  ["strikes an honest score", inflated, {}, "refuted it"],
  ["states a false agreement", { allSolved: () => 0.500001 }, {}, "The consensus"],
])("in a sealed season, a keeper that %s fails", async (_, keepers, signers, message) => {
  const assets = { bank: { content: "secret", sealedUntil: "2999-01-01T00:00:00Z" } };
  const challenges = [{ ...half, ...keepers }];
  const keeper = await served({ challenges }, { challenge: half, validators: ["v1"], assets });
  const { toy } = keeper;
  await keeper.service().stop();
  await toy.round([], { challenges });
  await toy.enter("ada", 0.5);
  await toy.round([], { challenges });
  const bundle = await toy.share("v1", { challenges: [{ ...half, ...signers }] });
  await importBundles(toy.keeper, [bundle], { challenges });
  const [{ id }] = toy.state.scores.values();
  const path = `/v1/evidence/${id}?ledger=${toy.state.policies[0].hash}`;
  await toy.round([], { challenges });
  await keeper.restart();
  keeper.wait(3);
  expect((await keeper.send(await keeper.signed("ada", path))).code).toBe("NOT_A_VALIDATOR");
  expect((await toy.audit()).verdict).toBe("sealed");

  const { logged } = await validating(keeper, "v1", half);
  const failure = await until(() => logged.find(({ code }) => code === "LEDGER_FAILED"));
  expect(failure.message).toContain(message);
});

test("no validator gets another's private evidence while it could copy it", async () => {
  const plan = () => [{ ...alone.plan()[0], validators: 2 }];
  const challenge = { ...half, plan, evidence: "private" };
  const { toy, send, signed, submit } = await served(
    { challenges: [challenge], validators: [key("v1")], roundMinutes: 0 },
    { challenge, validators: ["v1", "v2"] },
  );
  await submit("ada");
  const { id } = await until(() => [...toy.state.scores.values()][0]);
  const path = `/v1/evidence/${id}?ledger=${toy.state.policies[0].hash}`;
  expect((await send(await signed("v2", path))).status).toBe(404);
  await send(await signed("v2", "/v1/bundles", JSON.stringify(await toy.share("v2"))));
  await until(() => [...toy.state.submissions.values()][0].evaluations[0].consensus);
  expect((await send(await signed("v2", path))).status).toBe(200);
});
