import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { publicPack } from "@tallyproof/dataset-generator";
import { expect, test } from "vitest";
import { builtCli } from "../../test/built-cli.js";
import { scratchFolder } from "../../test/run-command.js";
import { everythingIn } from "../../test/subnet-kit.js";

test("init, round and verify work as init prints them, and show no secret", async () => {
  const home = scratchFolder();
  const init = await builtCli(home, ["init"]);
  const steps = [...init.stdout.matchAll(/^ {2}tallyproof (.*?) {2}/gm)].map(([, line]) => line);
  expect(steps).toEqual(["round --out public", "verify public"]);
  const round = await builtCli(home, steps[0].split(" "));
  const verify = await builtCli(home, steps[1].split(" "));

  expect([init.code, round.code, verify.code]).toEqual([0, 0, 0]);
  expect(round.stdout).toMatch(/-miner .* 90\.0% +champion\n.*-miner .* 10\.0% +tail/);
  expect(verify.stdout).toMatch(/^VERIFIED/);

  const keys = everythingIn(join(home, "keys")) + everythingIn(join(home, "miner-keys"));
  const secrets = [...keys.matchAll(/"secretSeed": "0x(\w+)"/g)].map(([, seed]) => seed);
  const shown = JSON.stringify([init, round, verify]) + everythingIn(join(home, "public"));
  expect(secrets).toHaveLength(6);
  for (const secret of secrets) expect(shown).not.toContain(secret);
  expect(statSync(join(home, "keys", "owner.json")).mode & 0o077).toBe(0);
});

test("the starter has a README, and an edit to its source is what gets scored", async () => {
  const home = scratchFolder();
  await builtCli(home, ["init"]);
  expect(readFileSync(join(home, "starter/README.md"), "utf8")).toContain("# The starter kit");
  const skill = 'export const recall = () => ({ final_text: "Edited." });';
  writeFileSync(join(home, "starter/src/skills/recall.js"), skill);
  const run = "run --submission starter --sandbox local --seed 1 --size small --out run";
  await builtCli(home, run.split(" "));
  expect(readFileSync(join(home, "run/transcript.json"), "utf8")).toContain('"Edited."');
});

test("the config's line for a sealed pack needs only its comment taken off", async () => {
  const home = scratchFolder();
  await builtCli(home, ["init"]);
  const config = join(home, "tallyproof.config.jsonc");
  writeFileSync(config, readFileSync(config, "utf8").replace('// "assets"', '"assets"'));
  writeFileSync(join(home, "spring.json"), JSON.stringify({ ...publicPack(), name: "spring" }));
  expect((await builtCli(home, ["ledger", "policy", "public"])).code).toBe(0);
  expect(everythingIn(join(home, "public"))).toContain('"sealedUntil":"2100-01-01');
});

test("overwrites nothing", async () => {
  const home = scratchFolder();
  writeFileSync(join(home, "starter"), "mine");
  const { code, stderr } = await builtCli(home, ["init"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("starter exists")]);
  expect(readdirSync(home)).toEqual(["starter"]);
  expect(readFileSync(join(home, "starter"), "utf8")).toBe("mine");
});
