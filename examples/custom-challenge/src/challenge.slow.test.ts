import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { localSandbox } from "@tallyproof/sandbox";
import { expect, onTestFinished, test } from "vitest";
import { builtCli } from "../../../packages/cli/test/built-cli.js";
import { scratchFolder } from "../../../packages/cli/test/run-command.js";
import { botCheck, sessionsOf } from "./challenge.js";

const here = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const [stage] = await botCheck.plan({ sessions: 8 });
const spec = { stage, seed: "42" };

test("the score is the right verdicts less the wrong ones", () => {
  const truth = sessionsOf(spec).map(({ bot }) => bot);
  const scoreWith = (mistakes: number) =>
    botCheck.grade(spec, { verdicts: truth.map((bot, index) => bot !== index < mistakes) }).score;
  expect([0, 1, 4, 8].map(scoreWith)).toEqual([1, 0.75, 0, 0]);
  expect(() => botCheck.grade(spec, { verdicts: [true] })).toThrow("has 8 sessions");
});

test.each([
  ["exit 1", "crash"],
  ["echo bot", "bad-output"],
  ["yes", "output-limit"],
])("a script that does `%s` scores zero", async (command, fault) => {
  const sandbox = localSandbox();
  onTestFinished(() => sandbox.close());
  const files = [{ path: "tallyproof.json", bytes: Buffer.from(JSON.stringify({ command })) }];
  const { image } = await sandbox.build(files);
  const evidence = await botCheck.run({ ...spec, files, image, sandbox });
  expect(evidence).toEqual({ fault });
  expect(botCheck.grade(spec, evidence)).toEqual({ score: 0 });
});

test("passes round and verify as a plug-in, and verify says what it lacks without it", async () => {
  const home = scratchFolder();
  const cli = (...args: string[]) => builtCli(home, [...args, "--json"]);
  const newKey = async (file: string) => (await cli("ledger", "key", file)).json().address;
  const config = readFileSync(here("tallyproof.config.jsonc"), "utf8")
    .replace("OWNER", await newKey("keys/owner"))
    .replace("VALIDATOR", await newKey("keys/validator"));
  writeFileSync(join(home, "tallyproof.config.jsonc"), config);
  cpSync(here("miners"), join(home, "submissions"), { recursive: true });
  for (const miner of ["careful", "copycat", "hasty"]) {
    await newKey(miner);
    await cli("ledger", "sign", `submissions/${miner}`, "--key", miner);
  }
  const plugin = ["--plugin", here("dist/challenge.js")];

  const [careful, copycat, hasty] = (await cli("round", "--out", "public", ...plugin)).json()
    .submissions;
  expect(copycat).toMatchObject({ reason: "copy", duplicateOf: careful.id, weight: 0 });
  expect(careful.weight).toBeGreaterThan(hasty.weight);
  expect(hasty.weight).toBeGreaterThan(0);
  expect((await cli("verify", "public", ...plugin)).json().verdict).toBe("verified");

  const without = await cli("verify", "public");
  expect([without.code, without.json().verdict]).toEqual([1, "incomplete"]);
  expect(without.json().notChecked).toMatchObject(
    [careful, hasty].map(({ runs }) => ({
      index: runs[0].score.index,
      message: expect.stringContaining("bot-check@1 needs the plug-in file"),
    })),
  );
});
