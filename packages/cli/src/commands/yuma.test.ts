import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { yumaCommand } from "./yuma.js";

const epoch = {
  alphaStake: [3, 1, 0, 0],
  weights: [
    [[2, 65535]],
    [
      [1, 1],
      [3, 65535],
    ],
    [],
    [],
  ],
  emission: 1000,
};

function yuma(content: object, ...flags: string[]) {
  const path = join(scratchFolder(), "subnet.json");
  writeFileSync(path, JSON.stringify(content));
  return runCommand(yumaCommand, ["yuma", path, ...flags]);
}

test("shows each uid's emission, and the weights that were ignored", async () => {
  const { stdout } = await yuma(epoch);
  expect(stdout).toMatch(/0 +75.0% +100.0% +100.0% +- +- +0.000000500/);
  expect(stdout).toContain("Not shown: 1 uid");
  expect(stdout).toContain("the weights of uid 1 on 1 (self-weight)");
});

test("runs a scenario on past its last epoch, and adds the emissions up", async () => {
  const scenario = {
    format: "tallyproof/yuma-scenario",
    formatVersion: 1,
    epochs: [epoch, { emission: 10 }],
  };
  const { json } = await yuma(scenario, "--epochs", "3", "--json");
  expect(json().epochs).toHaveLength(3);
  expect(json().totalEmission).toEqual(["510", "0", "510", "0"]);
});

test("--set overrides the file in every epoch, and keeps all the digits of a u64", async () => {
  const epochs = [epoch, { params: { kappa: 32767 } }];
  const flags = ["--set", "kappa=100", "--set", "taoWeight=18446744073709551615", "--json"];
  expect((await yuma({ epochs }, ...flags)).json().epochs[1].consensus).toEqual([
    0, 0, 65535, 65535,
  ]);
});

test("names the epoch and the field at fault", async () => {
  const { code, stderr } = await yuma({ epochs: [epoch, { alphaStake: [3, -1, 0, 0] }] });
  expect([code, stderr]).toEqual([
    2,
    expect.stringContaining("subnet.json, epoch 2: alphaStake[1] is -1"),
  ]);
});

test.each([{}, { format: "tallyproof/yuma-scenario", formatVersion: 1 }])(
  "refuses parameters beside the epochs rather than run without them (%#)",
  async (header) => {
    const { code, stderr } = await yuma({ ...header, params: { kappa: 100 }, epochs: [epoch] });
    expect([code, stderr]).toEqual([2, expect.stringContaining('has "params" beside "epochs"')]);
  },
);

test("says why miners get nothing once the validators have gone inactive", async () => {
  const stale = { ...epoch, block: 1000, lastUpdate: [1000, 1000, 0, 0] };
  expect((await yuma(stale, "--epochs", "14")).stdout).not.toMatch(/Inactive|by stake/);
  const { stdout } = await yuma(stale, "--epochs", "15");
  expect(stdout).toContain("Inactive validators (lastUpdate is too old): 0, 1.");
  expect(stdout).toContain("No miner has a consensus, so the emission goes by stake.");
});
