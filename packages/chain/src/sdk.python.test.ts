// Holds this package, the wallet files and examples/python-sdk against Bittensor's own Python code.
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { hexToU8a, u8aToHex } from "@dedot/utils";
import { parseTime, sha256, verifySignature } from "@tallyproof/core";
import { chainFormat, submissionMessage, ticketFormat } from "@tallyproof/ledger";
import { newKeyFile, signerFromKeyFile, unlockKeyFile } from "@tallyproof/validator";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readSubmission } from "../../sandbox/src/index.js";
import keyFiles from "../../validator/test/fixtures/key-files.json";
import timelock from "../test/fixtures/timelock.json";
import { ask, EXAMPLE, installSdk, python } from "../test/python/python.js";
import { timelockDecrypt } from "../test/stand-in/beacon.js";
import { at, key, subnet } from "../test/subnet.js";
import { planWeights, readMetagraph, sendWeights } from "./index.js";
import { revealBlockOf, revealRoundOf } from "./weights/reveal-time.js";
import { timelockEncrypt } from "./weights/timelock.js";

const home = mkdtempSync(join(tmpdir(), "tallyproof-python-"));
function write(path: string, content: string): string {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), content, { mode: 0o600 });
  return join(home, path);
}
const example = (script: string, ...args: string[]) =>
  python([join(EXAMPLE, script), ...args], { env: { HOME: home } });

beforeAll(async () => {
  await installSdk();
  write(".bittensor/wallets/test/hotkeys/v1", newKeyFile(Buffer.from(sha256("v1"), "hex")));
});
afterAll(() => rmSync(home, { recursive: true }));

test("each key file gives the address that both wallets give", async () => {
  const texts = [...keyFiles.plain.slice(0, 4).map(({ text }) => text), newKeyFile()];
  const theirs = await ask(texts.map((text) => ["key_file", text]));
  expect(theirs).toEqual(texts.map((text) => Array(2).fill(signerFromKeyFile(text).address)));
});

test("a key that the wallet made and locked opens", async () => {
  const [{ file, address }] = await ask([["new_locked_key", "pässword 1"]]);
  expect((await unlockKeyFile(Buffer.from(file, "hex"), "pässword 1")).address).toBe(address);
});

test("each side opens the other's time lock with a real pulse", async () => {
  const [{ round, signature }] = timelock.pulses;
  const plaintext = "0123456789abcdef".repeat(40);
  const lock = { publicKey: hexToU8a(timelock.quicknet.publicKey), round };
  const ours = u8aToHex(timelockEncrypt(Buffer.from(plaintext, "hex"), lock));
  const [opened, theirs] = await ask([
    ["decrypt", ours, round, signature],
    ["encrypt", plaintext, round],
  ]);
  expect(opened).toBe(plaintext);
  const ourOpening = timelockDecrypt(Buffer.from(theirs, "hex"), hexToU8a(signature));
  expect(ourOpening.toString("hex")).toBe(plaintext);
});

test("the reveal round is the SDK's, on 300 schedules", async () => {
  const anySchedule = fc
    .record({
      tempo: fc.integer({ min: 1, max: 40 }),
      since: fc.nat(45),
      pendingIn: fc.option(fc.integer({ min: -3, max: 60 })),
      revealPeriodEpochs: fc.integer({ min: 1, max: 3 }),
    })
    .map(({ since, pendingIn, ...rest }) => ({
      ...rest,
      head: 1000,
      lastEpochBlock: 1000 - since,
      // The two counts differ only after a change of tempo. There bittensor-core 0.1.5 ignores this
      // one, while its later source and the chain's use it, as timelock.json has it.
      blocksSinceLastStep: since,
      pendingEpochAt: pendingIn === null ? 0 : 1000 + pendingIn,
    }));
  const schedules = fc.sample(anySchedule, 300);
  const answers = await ask(schedules.map((schedule) => ["reveal", schedule]));
  const quicknet = { genesisTime: timelock.quicknet.genesisTime, period: 3 };
  const differing = schedules.filter((schedule, position) => {
    const { round, from, to } = answers[position];
    const blocksAhead = revealBlockOf(schedule) - schedule.head;
    const [least, most] = [from, to].map((now) =>
      revealRoundOf(quicknet, { timeMs: now * 1000, blocksAhead, blockTimeMs: 12_000 }),
    );
    return round < least || round > most;
  });
  expect(differing).toEqual([]);
});

test("the example signs a ticket for the hash that tallyproof gives", async () => {
  for (const path of ["b.py", "a/é.txt", "a-b", "😀", "\uFF41", "__pycache__/b.pyc"]) {
    write(`mïner/${path}`, path);
  }
  chmodSync(write("mïner/run.sh", ""), 0o755);
  const folder = join(home, "mïner");
  const signed = await example("sign_ticket.py", folder, "toy", "7", "test/v1");
  const { claim, signature } = ticketFormat.parse(signed);
  expect(claim.sourceHash).toBe((await readSubmission(folder)).hash);
  const message = submissionMessage(claim);
  expect(verifySignature({ message, signature, address: at("v1") })).toBe(true);
});

test("the example's export says what this package reads", async () => {
  const { node, standIn } = await subnet();
  const file = chainFormat.parse(await example("export_chain.py", standIn.url, "7", "1"));
  const [seed, last] = file.blocks;
  const { neurons, owner } = await readMetagraph(node, { netuid: 7, block: last.number });
  expect({ neurons, owner }).toMatchObject({ neurons: file.neurons, owner: file.owner });
  const { hash, time } = await node.block(1);
  expect([seed.hash, parseTime(seed.time)]).toEqual([hash, parseTime(time)]);
});

test.each([false, true])("the SDK sends our payload as we do: commit-reveal %s", async (on) => {
  const settings = {
    CommitRevealWeightsEnabled: on,
    MechanismCountCurrent: 2,
    WeightsSetRateLimit: 0n,
  };
  const { node, standIn } = await subnet({ settings });
  const weights = { [at("ada")]: 0.9, [at("bo")]: 0.1 };
  const request = { netuid: 7, weights, mechanismId: 1, versionKey: 12 };
  const { payload } = await planWeights(node, request);
  await example(
    "set_weights.py",
    write("payload.json", JSON.stringify(payload)),
    "test/v1",
    standIn.url,
  );
  await sendWeights(node, key("v1"), request);

  const [theirs, ours] = standIn.calls.map(({ name, error, params }) => {
    const { commit, revealRound, ...fixed } = params;
    return { name, error, ...fixed, commitLength: commit?.length };
  });
  expect(theirs).toEqual(ours);
  expect(ours).toMatchObject({ error: undefined, mecid: 1 });
});
