import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { weightsCommand } from "./weights.js";

function file(content: unknown): string {
  const path = join(scratchFolder(), "file");
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

const SCORES = "hotkey,score,duplicateOf\na,0.6,\nb,0.62,\nc,0.9,a\n";
const weights = (content: unknown, ...flags: string[]) =>
  runCommand(weightsCommand, ["weights", file(content), ...flags]);

test("shows who is paid, each challenge, and why the others are not", async () => {
  const { code, stdout } = await weights(SCORES);
  expect(code).toBe(0);
  expect(stdout).toMatch(/a +0.600000 +90.00% +It holds the crown/);
  expect(stdout).toMatch(/b +a +\+0.020000 +0.030000 +margin +lost/);
  expect(stdout).toMatch(/c +0.900000 +duplicate +It copies a/);
});

test("tries a parameter, over a configuration file too", async () => {
  const config = file({ mechanism: "ditto-july", params: { margin: 0.5, tailSize: 0 } });
  const { json } = await weights(SCORES, "--config", config, "--set", "margin=0.01", "--json");
  expect(json()).toMatchObject({
    mechanism: "ditto-july",
    weights: { b: 1 },
    params: { margin: 0.01 },
  });
});

test("explains one miner, with the score that it needs", async () => {
  const { stdout } = await weights(SCORES, "--miner", "b");
  expect(stdout).toContain("b gets 10.0% of the weight");
  expect(stdout).toContain("needs 0.630000");
});

test("weighs Ditto's ledger by Ditto's rule and burn, unless told otherwise", async () => {
  const entry = (name: string, composite: number) => ({
    miner_hotkey: name,
    agent_id: name,
    composite,
    n: 114,
    first_seen: "2026-08-01T00:00:00Z",
  });
  const ledger = { entries: [entry("a", 0.6), entry("b", 0.61)], burn_share: 0.5 };
  expect((await weights(ledger, "--json")).json()).toMatchObject({
    mechanism: "ditto-august",
    champion: { id: "b" },
    weights: { burn: 0.5 },
  });
  const published = await weights(
    ledger,
    "--mechanism",
    "king-of-the-hill",
    "--burn",
    "0",
    "--json",
  );
  expect(published.json().weights).toEqual({ a: 0.9, b: expect.closeTo(0.1) });
});

test("writes the payload for the chain", async () => {
  const out = join(scratchFolder(), "payload.json");
  const chain = ["--hotkeys", file(["owner", "b", "a"]), "--netuid", "118", "--out", out];
  await weights(SCORES, ...chain, "--burn", "0.2", "--burn-hotkey", "owner");
  // 0.2, 0.08 and 0.72, with the largest as 65535.
  expect(JSON.parse(readFileSync(out, "utf8"))).toEqual({
    netuid: 118,
    uids: [0, 1, 2],
    weights: [18204, 7282, 65535],
  });
});

test("exits 1 and writes nothing when there is nothing to set", async () => {
  const out = join(scratchFolder(), "payload.json");
  const { code, stdout } = await weights(
    SCORES,
    "--hotkeys",
    file(["z"]),
    "--netuid",
    "1",
    "--out",
    out,
  );
  expect([code, existsSync(out)]).toEqual([1, false]);
  expect(stdout).toContain("Nobody is eligible");
});

test("never drops a burn from the payload", async () => {
  const { code, stderr } = await weights(
    SCORES,
    "--burn",
    "0.8",
    "--hotkeys",
    file(["a"]),
    "--netuid",
    "1",
  );
  expect([code, stderr]).toEqual([2, expect.stringContaining("--burn-hotkey")]);
});

test("a hotkey cannot steer the terminal or pose as a line of ours", async () => {
  const { stdout } = await weights([{ hotkey: "a\u001B[2J\nWarning: fake", score: 0.5 }]);
  expect(stdout).not.toContain("\u001B");
  expect(stdout).not.toMatch(/^Warning/m);
});

test.each([
  [["--set", "margin=2"], "params.margin is wrong"],
  [["--set", "marjin=0.1"], '"marjin"'],
  [["--set", "margin"], "Pass NAME=VALUE"],
  [["--now", "today"], 'now is "today"'],
  [["--netuid", "1"], "Add --hotkeys"],
  [["--out", "payload.json"], "Add --netuid"],
])("%j exits 2", async (flags, message) => {
  const { code, stderr } = await weights(SCORES, ...flags);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
