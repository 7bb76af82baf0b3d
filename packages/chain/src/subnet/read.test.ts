import { parseTime } from "@tallyproof/core";
import { expect, test } from "vitest";
import { at, key, subnet } from "../../test/subnet.js";
import {
  connectNode,
  readCommitment,
  readCommitments,
  readHyperparameters,
  readMetagraph,
  setCommitment,
} from "../index.js";

const netuid = 7;

test("only finalised blocks are given, and keep their time when their state is pruned", async () => {
  const { node, standIn } = await subnet({ lag: 3 });
  const block = await node.finalised();
  expect(block.number).toBe(standIn.world().number - 3);
  expect(parseTime(block.time)).toBe((standIn.world().time - 36_000) * 1000);
  expect(await node.block(block.number + 2)).toBeUndefined();

  standIn.statesKept = 4;
  for (let more = 0; more < 5; more++) standIn.produce();
  expect(await node.block(block.number)).toEqual(block);
  await expect(readMetagraph(node, { netuid, block: block.number })).rejects.toMatchObject({
    code: "STATE_PRUNED",
    message: expect.stringContaining("archive node"),
  });
});

test("the metagraph is that of the block asked for", async () => {
  const { node, standIn } = await subnet();
  const before = await node.finalised();
  standIn.register(at("cy"), at("bo"));
  const registeredAt = standIn.world().number - 1;
  const now = await readMetagraph(node, { netuid });
  expect(now.owner.hotkey).toBe(at("owner"));
  expect(now.neurons[5]).toMatchObject({
    hotkey: at("cy"),
    registeredAt,
    lastUpdate: registeredAt,
  });
  const then = await readMetagraph(node, { netuid, block: before.number });
  expect([then.block, then.neurons[5].hotkey]).toEqual([before, at("bo")]);
});

test("what a runtime lacks reads as it behaved then", async () => {
  const { node } = await subnet({ without: ["MechanismCountCurrent", "SubnetEpochConsensus"] });
  expect(await readHyperparameters(node, { netuid })).toMatchObject({
    tempo: 20,
    rateLimit: 5,
    commitReveal: true,
    mechanismCount: 1,
    consensus: "Yuma",
  });
});

test("a commitment is read back with its block, and replaces the one before", async () => {
  const { node } = await subnet();
  const first = await setCommitment(node, key("ada"), { netuid, text: "één" });
  const second = await setCommitment(node, key("ada"), { netuid, text: "x".repeat(128) });
  expect([...(await readCommitments(node, { netuid }))]).toEqual([
    [at("ada"), { block: second.number, text: "x".repeat(128) }],
  ]);
  const earlier = await readCommitment(node, { netuid, hotkey: at("ada"), block: first.number });
  expect(earlier).toEqual({ block: first.number, text: "één" });
  await expect(setCommitment(node, key("cy"), { netuid, text: "x" })).rejects.toMatchObject({
    reason: "AccountNotAllowedCommit",
  });
});

test("wrong input is named, and a URL's key is never quoted", async () => {
  const { node, standIn } = await subnet();
  await expect(readMetagraph(node, { netuid: 8 })).rejects.toThrow("has no subnet 8");
  await expect(readMetagraph(node, { netuid, block: 999 })).rejects.toThrow("not finalised");
  await expect(readMetagraph(node, undefined)).rejects.toThrow("netuid is undefined");
  await expect(readMetagraph({}, { netuid })).rejects.toThrow("connectNode");
  expect(() => connectNode("finney")).toThrow("wss://HOST:PORT");
  standIn.close();
  const error = await connectNode(`${standIn.url}/?key=secret`)
    .finalised()
    .catch((it) => it);
  expect(error.code).toBe("NODE_UNREACHABLE");
  expect(error.message).not.toContain("secret");
});
