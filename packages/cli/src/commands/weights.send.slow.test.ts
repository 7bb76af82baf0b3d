import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { standInNode } from "../../../chain/test/stand-in/node.js";
import { writeTree } from "../../../patch-tasks/test/patch-kit.js";
import { runCommand } from "../../test/run-command.js";
import { addressOf as at, skilled, subnetProject } from "../../test/subnet-kit.js";
import { weightsCommand } from "./weights.js";

async function onStandIn(policy = {}) {
  const node = await standInNode({
    neurons: ["owner", "v1", "ada", "bo"].map((name) => ({
      hotkey: at(name),
      permit: name === "v1",
    })),
    ...{ pace: "clock", blockMs: 200, settings: { Tempo: 10, WeightsVersionKey: 2n } },
  });
  onTestFinished(node.close);
  const project = subnetProject({ chain: node.url, policy: { seedBlockDelay: 1, ...policy } });
  const signing = ["--chain", node.url, "--key", project.path("keys/v1.json")];
  const weights = (file: string, ...flags: string[]) =>
    runCommand(weightsCommand, ["weights", file, ...flags]);
  return { node, project, signing, weights };
}

test("a round on a node's URL is sent, revealed, and found on the chain by verify", async () => {
  const { node, project, signing, weights } = await onStandIn({ onChain: { versionKey: 2 } });
  await project.enter("ada", skilled(0.8, "ada"));
  while ((await project.round("--sandbox", "local", "--json")).json().status !== "closed")
    await sleep(1000);

  const unchecked = await weights(project.out, "--send", "--json", ...signing);
  expect(unchecked.json().error.code).toBe("LEDGER_INCOMPLETE");
  signing.push("--plugin", project.plugin);
  const dry = await weights(project.out, "--dry-run", ...signing);
  expect(dry.stdout).toContain('"uids":[2],"weights":[65535],"mechid":0,"version_key":2');
  const outdated = await weights(project.out, "--send", "--version-key", "1", ...signing);
  expect([outdated.code, outdated.stdout]).toEqual([
    1,
    expect.stringContaining("IncorrectWeightVersionKey"),
  ]);
  expect(node.calls).toEqual([]);

  const sent = await weights(project.out, "--send", "--json", ...signing);
  expect([sent.code, sent.json().status]).toEqual([0, "set"]);
  expect(node.weightsOf(at("v1"))).toEqual({ [at("ada")]: 65_535 });
  const audit = await project.cli(
    "verify",
    project.out,
    "--plugin",
    project.plugin,
    "--chain",
    node.url,
  );
  expect(audit.stdout).toMatch(new RegExp(`^VERIFIED[^]*${at("v1")} +the ledger's`));

  await weights(project.out, "--out", project.path("payload.json"), "--mechid", "1");
  expect(JSON.parse(readFileSync(project.path("payload.json"), "utf8"))).toMatchObject({
    mechid: 1,
    version_key: 2,
  });
});

test("a file of scores is sent too, but not to a burn that would be paid, and a lost commit exits 1", async () => {
  const { node, project, signing, weights } = await onStandIn();
  writeTree(
    { "scores.json": JSON.stringify({ [at("ada")]: 0.8, [at("gone")]: 0.9 }) },
    project.path(),
  );
  const send = (...flags: string[]) =>
    weights(
      project.path("scores.json"),
      "--send",
      "--netuid",
      "7",
      "--version-key",
      "2",
      ...signing,
      ...flags,
    );
  const paid = await send("--burn", "0.5", "--burn-hotkey", at("bo"));
  expect([paid.code, paid.stdout]).toEqual([1, expect.stringContaining("would be paid")]);
  expect((await send("--miner", "x")).stderr).toContain("--miner does not go with --send");

  node.before = (method) => {
    if (method === "author_submitExtrinsic")
      node.change((world) => (world.neurons[1].permit = false));
  };
  const lost = await send();
  expect([lost.code, lost.stdout]).toEqual([1, expect.stringMatching(/"uids":\[2\][^]*LOST/)]);
});
