import { yumaEpoch } from "@tallyproof/consensus";
import { parseTime } from "@tallyproof/core";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as z from "zod";
import { toySubnet } from "../../validator/test/toy-subnet.js";
import { realRuntime } from "../test/runtime/chopsticks.js";
import { at, folderAudit, key } from "../test/subnet.js";
import { requiredCall, transact } from "./calls/transact.js";
import * as chain from "./index.js";

const netuid = 7;
const TEMPO = 3;
const TAO = 1_000_000_000n;
const STAKES = { v1: 500n * TAO, v2: 300n * TAO, v3: 200n * TAO };
const NAMES = ["owner", "v1", "v2", "v3", "ada", "bo"];
const HOUR_MS = 3_600_000;

let real, node, toy, registeredAt;
const graph = () => chain.readMetagraph(node, { netuid });
const subnetItem = (name, value) => [`SubtensorModule.${name}`, [netuid], value];

async function passEpoch() {
  const lastEpoch = async () =>
    (await real.state()).read(z.bigint(), "SubtensorModule.LastMechansimStepBlock", netuid);
  const before = await lastEpoch();
  while ((await lastEpoch()) === before) await real.produce();
}

beforeAll(async () => {
  real = await realRuntime(process.env.TALLYPROOF_RUNTIME);
  node = real.node;
  const data = { free: 1000n * TAO, reserved: 0n, frozen: 0n, flags: 1n << 127n };
  const account = { nonce: 0, consumers: 0, providers: 1, sufficients: 0, data };
  const settings = {
    NetworksAdded: true,
    Tempo: TEMPO,
    MaxAllowedUids: 16,
    MinAllowedWeights: 1,
    MaxWeightsLimit: 65_535,
    NetworkRegistrationAllowed: true,
    MaxRegistrationsPerBlock: 16,
    TargetRegistrationsPerInterval: 16,
    Burn: TAO,
    WeightsSetRateLimit: 1n,
    CommitRevealWeightsEnabled: false,
    FirstEmissionBlockNumber: 1n,
    SubnetOwner: at("owner cold"),
    SubnetOwnerHotkey: at("owner"),
  };
  await real.set([
    ["Balances.TotalIssuance", [], 1_000_000n * TAO],
    ...NAMES.map((name) => ["System.Account", [at(`${name} cold`)], account]),
    ...Object.entries(settings).map(([name, value]) => subnetItem(name, value)),
  ]);
  await real.produce();

  const register = (name) =>
    transact(node, key(`${name} cold`), {}, async () => {
      const state = await real.state();
      const params = { netuid, hotkey: at(name) };
      return { state, call: requiredCall(state, "SubtensorModule.burned_register", params) };
    });
  registeredAt = (await real.including(...NAMES.map(register)))[0].block.number;
  await real.set(
    Object.entries(STAKES).map(([name, stake]) => [
      "SubtensorModule.TotalHotkeyAlpha",
      [at(name), netuid],
      stake,
    ]),
  );
  await passEpoch();
}, HOUR_MS);
afterAll(() => real?.close());

test("it reads the subnet", { timeout: HOUR_MS }, async () => {
  const { neurons, owner } = await graph();
  expect(owner).toEqual({ hotkey: at("owner"), coldkey: at("owner cold") });
  expect(neurons).toHaveLength(NAMES.length);
  for (const name of NAMES) {
    expect(neurons.find(({ hotkey }) => hotkey === at(name))).toMatchObject({
      coldkey: at(`${name} cold`),
      registeredAt,
      lastUpdate: registeredAt,
      ...(name in STAKES && { validatorPermit: true }),
    });
  }
  const settings = await chain.readHyperparameters(node, { netuid });
  expect(settings).toMatchObject({ tempo: TEMPO, rateLimit: 1, commitReveal: false });
});

test("it closes a round on the chain's blocks and anchors it", { timeout: HOUR_MS }, async () => {
  let now;
  const tick = async () => (now = parseTime((await node.finalised()).time) / 1000);
  await tick();
  toy = await toySubnet({
    clock: () => now,
    seedBlockDelay: 1,
    incentive: { mechanism: "king-of-the-hill", burn: { hotkey: at("owner"), share: 0.2 } },
    onChain: { keeper: at("owner") },
  });
  await toy.enter("ada", 0.8);
  await toy.enter("bo", 0.6);
  while ((await toy.round(undefined, { chain: chain.nodeChain(node) })).status !== "closed") {
    await real.produce();
    await tick();
  }
  const { length, head } = toy.state;
  const [block] = await real.including(
    chain.anchorHead(node, key("owner"), { netuid, length, head }),
  );
  const anchors = chain.readAnchors(node, { netuid, keeper: at("owner") });
  expect((await anchors.next()).value).toEqual({ length, head, block: block.number });
  const stranger = chain.anchorHead(node, key("ada cold"), { netuid, length, head });
  await expect(real.including(stranger)).rejects.toMatchObject({ code: "CHAIN_REFUSED" });
});

test(
  "it sets the ledger's weights, and an epoch pays what Yuma predicts",
  { timeout: HOUR_MS },
  async () => {
    const request = chain.weightsToSend(toy.state);
    const dissent = { netuid, weights: { [at("ada")]: 0.3, [at("bo")]: 0.7 } };
    const sent = await real.including(
      chain.sendWeights(node, key("v1"), request),
      chain.sendWeights(node, key("v2"), {
        netuid,
        weights: { ...request.weights, [at("bo")]: 0.3 },
      }),
      chain.sendWeights(node, key("v3"), dissent),
    );
    const { uids, weights } = toy.state.rounds[0].closed.record.payload;
    expect(sent[0].payload).toMatchObject({ uids, weights });

    await passEpoch();
    const { neurons, block } = await graph();
    const before = await chain.readMetagraph(node, { netuid, block: block.number - 1 });
    const rows = await chain.readWeights(node, { netuid });
    const predicted = yumaEpoch({
      block: block.number,
      alphaStake: before.neurons.map(({ stake }) => stake),
      weights: neurons.map(({ uid }) => rows.get(uid) ?? []),
      registeredAt: neurons.map(({ registeredAt }) => registeredAt),
      lastUpdate: neurons.map(({ lastUpdate }) => lastUpdate),
      params: { tempo: TEMPO, commitReveal: false, yuma3: false },
    });
    console.log("Incentives by uid:", predicted.incentive.join(" "));
    expect(neurons.map(({ incentive }) => incentive)).toEqual(predicted.incentive);
    expect(predicted.incentive.filter((value) => value > 0)).toHaveLength(3);

    const { report } = await chain.auditOnChain(node, await folderAudit(toy));
    const { validators } = await chain.standingOnChain(node, toy.state);
    expect(report.verdict).toBe("verified");
    expect(report.trusted.map(({ code }) => code)).not.toContain("history");
    const statusOf = (name) => validators.find(({ hotkey }) => hotkey === at(name)).status;
    expect(Object.keys(STAKES).map(statusOf)).toEqual(["same", "other", "other"]);
  },
);
