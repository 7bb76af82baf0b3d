import { signerFromKeyFile } from "@tallyproof/validator";
import { expect, test } from "vitest";
import { beacon } from "../../test/stand-in/beacon.js";
import { at, key, subnet } from "../../test/subnet.js";
import {
  awaitReveal,
  checkReveal,
  planWeights,
  readMetagraph,
  readWeights,
  sendWeights,
  setCommitment,
} from "../index.js";

const netuid = 7;
const request = { netuid, weights: { [at("ada")]: 0.9, [at("bo")]: 0.1 } };
const stored = { [at("ada")]: 65_535, [at("bo")]: 7282 };
const plain = { CommitRevealWeightsEnabled: false };

test("a commit counts only once it is revealed, three blocks into a later epoch", async () => {
  const settings = { RevealPeriodEpochs: 2n, MechanismCountCurrent: 2, WeightsVersionKey: 9n };
  const { node, standIn } = await subnet({ settings });
  const sent = await sendWeights(node, key("v1"), { ...request, mechanismId: 1, versionKey: 9 });
  const { round, revealBlock } = sent.commit;
  const { time, number } = standIn.world();
  const threeBlocksIn = time / 1000 + 12 * (revealBlock + 3 - number);
  expect([revealBlock, round]).toEqual([40, Math.floor((threeBlocksIn - beacon.genesisTime) / 3)]);
  expect((await checkReveal(node, sent)).status).toBe("pending");
  expect(await readWeights(node, { netuid, mechanismId: 1 })).toEqual(new Map());

  expect(await awaitReveal(node, JSON.parse(JSON.stringify(sent)))).toEqual({
    status: "set",
    block: 43,
  });
  expect(standIn.weightsOf(at("v1"), 1)).toEqual(stored);
  expect([...(await readWeights(node, { netuid, mechanismId: 1 })).keys()]).toEqual([1]);

  standIn.statesKept = 3;
  for (let more = 0; more < 9; more++) standIn.produce();
  expect((await checkReveal(node, sent)).status).toBe("set");
});

test("a reveal that fails silently is noticed, even if the old row is the same", async () => {
  const { node, standIn } = await subnet();
  standIn.change(
    (world) =>
      (world.weights[0][1] = [
        [4, 65_535],
        [5, 7282],
      ]),
  );
  const sent = await sendWeights(node, key("v1"), request);
  standIn.change((world) => (world.neurons[1].permit = false));
  expect((await awaitReveal(node, sent)).status).toBe("lost");
});

test("a runtime without the newer calls gets plain set_weights", async () => {
  const without = ["set_mechanism_weights", "LastEpochBlock"];
  const { node, standIn } = await subnet({ settings: plain, without });
  const sent = await sendWeights(node, key("v1"), request);
  expect(standIn.calls).toMatchObject([{ name: "SetWeights", error: undefined }]);
  expect(await awaitReveal(node, sent)).toEqual({ status: "set", block: sent.block.number });
  standIn.change((world) => (world.settings.CommitRevealWeightsEnabled = true));
  await expect(sendWeights(node, key("v2"), request)).rejects.toThrow(
    "older kind of commit-reveal",
  );
});

test("the rate limit runs from registration, and uids are mapped after waiting for it", async () => {
  const { node, standIn } = await subnet({ settings: { ...plain, WeightsSetRateLimit: 30n } });
  const ed25519 = signerFromKeyFile(JSON.stringify({ secretSeed: "11".repeat(32), cryptoType: 0 }));
  standIn.register(ed25519.address);
  standIn.change((world) => (world.neurons[6].permit = true));
  const waits = [];
  function onPlan({ waitBlocks }) {
    if (waits.push(waitBlocks) === 1) standIn.register(at("cy"), at("bo"));
  }
  await sendWeights(node, ed25519, request, { onPlan });
  expect(waits).toEqual([27, 0]);
  expect(standIn.calls).toHaveLength(1);
  expect(standIn.weightsOf(ed25519.address)).toEqual({ [at("ada")]: 65_535 });
});

test("a swapped hotkey keeps its weight, and a newcomer on a recycled uid gets none", async () => {
  const { node, standIn } = await subnet();
  const asOf = await readMetagraph(node, { netuid });
  standIn.swapHotkey(at("ada"), at("ada-2"));
  standIn.register(at("cy"), at("bo"));
  // Even one of the same coldkey.
  standIn.change((world) => (world.neurons[5].coldkey = at("bo")));
  expect(await planWeights(node, { ...request, asOf })).toMatchObject({
    swapped: { [at("ada")]: at("ada-2") },
    dropped: [{ hotkey: at("bo"), reason: "unregistered" }],
    payload: { uids: [4], weights: [65_535] },
  });
});

test.each([
  ["HotKeyNotRegisteredInSubNet", "cy", {}, {}],
  ["NeuronNoValidatorPermit", "bo", {}, {}],
  ["IncorrectWeightVersionKey", "v1", { WeightsVersionKey: 3n }, { versionKey: 2 }],
  ["WeightVecLengthIsLow", "v1", { MinAllowedWeights: 3 }, {}],
  ["MechanismDoesNotExist", "v1", {}, { mechanismId: 1 }],
  ["burn-not-owner", "v1", {}, { burnHotkey: at("bo") }],
  ["nothing-to-set", "v1", {}, { weights: { [at("cy")]: 1 } }],
  ["NeuronNoValidatorPermit", "owner", { SubnetEpochConsensus: "Null" }, {}],
])("%s is found before anything is sent", async (reason, signer, settings, change) => {
  const { node, standIn } = await subnet({ settings });
  const sending = sendWeights(node, key(signer), { ...request, ...change });
  await expect(sending).rejects.toMatchObject({ code: "CHAIN_REFUSED", reason });
  standIn.produce();
  expect(standIn.calls).toEqual([]);
});

test("a subnet that does not run Yuma is told so", async () => {
  const { node } = await subnet({ settings: { SubnetEpochConsensus: "Null" } });
  const { warnings } = await planWeights(node, request, at("v1"));
  expect(warnings).toEqual([expect.stringContaining("Null consensus, not Yuma")]);
});

const unlimited = { ...plain, WeightsSetRateLimit: 0n };

test.each([0, 2])(
  "an answer lost %i blocks after the call arrived sends it once",
  async (blocks) => {
    const { node, standIn } = await subnet({ settings: unlimited });
    let lost = 0;
    standIn.losesAnswer = (method) => {
      if (method !== "author_submitExtrinsic" || lost++ > 0) return false;
      for (let more = 0; more < blocks; more++) standIn.produce();
      return true;
    };
    const sent = await sendWeights(node, key("v1"), request);
    expect(lost).toBe(2);
    expect(standIn.calls).toMatchObject([{ block: sent.block.number, error: undefined }]);
  },
);

test("a call that the pool forgets is offered again", async () => {
  const { node, standIn } = await subnet({ settings: unlimited });
  let offers = 0;
  standIn.losesAnswer = (method) => {
    if (method === "author_submitExtrinsic" && offers++ === 0) standIn.forgetPool();
    return false;
  };
  await sendWeights(node, key("v1"), request);
  expect([offers, standIn.calls.length]).toEqual([2, 1]);
});

test.each([
  ["commit-reveal is turned off", (world) => (world.settings.CommitRevealWeightsEnabled = false)],
  [
    "the runtime is upgraded",
    (world) =>
      Object.assign(world, { specVersion: 425, settings: { ...world.settings, ...plain } }),
  ],
])("it is built again if %s while it signs", async (_, change) => {
  const { node, standIn } = await subnet({ settings: { WeightsSetRateLimit: 0n } });
  let signatures = 0;
  function signBytes(message) {
    if (signatures++ === 0) standIn.change(change);
    return key("v1").signBytes(message);
  }
  await sendWeights(node, { address: at("v1"), signBytes }, request);
  expect([signatures, standIn.weightsOf(at("v1"))]).toEqual([2, stored]);
});

test("two calls of one hotkey at once both land, once each", async () => {
  const { node, standIn } = await subnet({ settings: unlimited });
  await Promise.all([
    sendWeights(node, key("v1"), request),
    setCommitment(node, key("v1"), { netuid, text: "x" }),
  ]);
  expect(standIn.calls.map(({ name }) => name).sort()).toEqual([
    "SetCommitment",
    "SetMechanismWeights",
  ]);
});

test("a signer of text alone is told what it lacks", async () => {
  const { node } = await subnet();
  const { address, sign } = key("v1");
  await expect(sendWeights(node, { address, sign }, request)).rejects.toThrow("signBytes");
});
