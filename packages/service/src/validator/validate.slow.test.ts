import { anchorHead, connectNode } from "@tallyproof/chain";
import { memoryStore } from "@tallyproof/validator";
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
