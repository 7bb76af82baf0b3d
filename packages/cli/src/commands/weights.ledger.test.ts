import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openFolderStore } from "@tallyproof/validator";
import { expect, test } from "vitest";
import { key, program, toySubnet } from "../../../validator/test/toy-subnet.js";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { explainCommand } from "./explain.js";
import { weightsCommand } from "./weights.js";

const tallyproof = (...args) => runCommand([weightsCommand, explainCommand], args);

async function closedRound() {
  const root = scratchFolder();
  const folder = join(root, "public");
  const store = await openFolderStore({
    publicFolder: folder,
    privateFolder: join(root, "private"),
  });
  const toy = await toySubnet({ store });
  await toy.enter("first", 0.6);
  await toy.enter("second", 0.62);
  await toy.enter("copy", 0.9, { code: program("first") });
  await toy.round();
  function file(name, value) {
    writeFileSync(join(root, name), `// A proposal\n${JSON.stringify(value)}`);
    return join(root, name);
  }
  return { toy, root, folder, file };
}

test("weights of a ledger are the recorded ones, until an amendment changes them", async () => {
  const { toy, root, folder } = await closedRound();
  const { weights, payload } = toy.state.rounds[0].closed.record;
  const out = join(root, "payload.json");
  const result = await tallyproof("weights", join(folder, "ledger.jsonl"), "--out", out, "--json");
  expect(result.json()).toMatchObject({ weights, isRecorded: true });
  expect(JSON.parse(readFileSync(out, "utf8"))).toEqual(payload);

  await toy.amend({ action: "ban", miner: key("first").address });
  expect((await tallyproof("weights", folder)).stdout).toContain("Amendments since round 1 closed");
  await toy.enter("third", 0.5);
  await toy.round([]);
  expect((await tallyproof("weights", folder, "--out", out)).stderr).toContain("Round 2 is open");
});

test("--policy previews a change and writes nothing", async () => {
  const { toy, folder, file } = await closedRound();
  const before = await toy.store.readLedger();
  const incentive = { mechanism: "king-of-the-hill", params: { margin: 0.01 } };
  const { stdout } = await tallyproof(
    "weights",
    folder,
    "--policy",
    file("margin.json", incentive),
  );
  expect(stdout).toMatch(/second +\w+ +10\.0% +90\.0% +champion/);

  const { subnet, owner, validators } = toy.state.policies[0];
  const policy = { subnet, owner, validators, incentive };
  const config = file("config.jsonc", { format: "tallyproof/config", formatVersion: 1, policy });
  const { preview } = (await tallyproof("weights", folder, "--policy", config, "--json")).json();
  expect([preview.comparable, preview.toRescore.length]).toEqual([false, 2]);
  expect(await toy.store.readLedger()).toEqual(before);
});

test("explain --miner says why, and what it takes", async () => {
  const { folder } = await closedRound();
  const second = await tallyproof("explain", folder, "--miner", key("second").address);
  expect(second.stdout).toContain("is inside the band");
  expect(second.stdout).toMatch(/To take the crown, a new submission from this miner needs 0\.63/);
  const copy = await tallyproof("explain", folder, "--miner", "copy");
  expect(copy.stdout).toMatch(/It copies first[^]*gets nothing/);
});

test("a ledger that was edited gives no weights", async () => {
  const { folder } = await closedRound();
  const path = join(folder, "ledger.jsonl");
  writeFileSync(path, readFileSync(path, "utf8").replace('"name":"second"', '"name":"Second"'));
  const { code, stderr } = await tallyproof("weights", folder);
  expect([code, stderr]).toEqual([2, expect.stringContaining("record 3")]);
});
