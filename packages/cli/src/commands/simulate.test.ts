import { expect, test } from "vitest";
import { runCommand } from "../../test/run-command.js";
import { simulateCommand } from "./simulate.js";

const simulate = (...flags: string[]) =>
  runCommand(simulateCommand, ["simulate", "--trials", "20", "--stake", "0.6", ...flags]);

test("without noise, only a gain beyond the margin wins", async () => {
  const { stdout } = await simulate("--error", "0", "--gain", "0.02,0.04");
  expect(stdout).toMatch(/better by 0.02 +0.00 ± 0.00%/);
  expect(stdout).toMatch(/better by 0.04 +100.00 ± 0.00% +90.0%/);
  expect(stdout).toMatch(/self-dealing +60.0% +[\d.]+% +100.0%/);
});

test("shows what a miner's trick buys under each king", async () => {
  const thrown = async (name) => (await simulate("--error", "0", "--mechanism", name)).stdout;
  expect(await thrown("king-of-the-hill")).toMatch(/throw-a-run .* 10.0% +90.0%/);
  expect(await thrown("king-of-the-hill@2")).toMatch(/throw-a-run .* 10.0% +10.0%/);
});

test("tries another mechanism, and leaves out usual gains that would pass 1", async () => {
  const { json } = await simulate(
    "--mechanism",
    "ridges",
    "--set",
    "minGain=0.01",
    "--score",
    "0.97",
    "--error",
    "0",
    "--json",
  );
  expect(json()).toMatchObject({
    mechanism: "ridges",
    equal: { winRate: 0 },
    gains: [{ winRate: 1 }],
  });
});

test("under Ditto's presets a miner's resubmissions count as one entry, as on its platform", async () => {
  const { json } = await simulate("--mechanism", "ditto-august", "--error", "0", "--json");
  expect(json().resubmissions[0].meanWeight).toBeCloseTo(0.14 / 0.79);
});

test.each([
  [["--stake", "0.1,-1"], "--stake is -1"],
  [["--yuma", "kappa=70000"], "kappa is 70000"],
])("%j exits 2", async (flags, message) => {
  const { code, stderr } = await simulate(...flags);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
