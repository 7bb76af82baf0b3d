import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { sha256 } from "@tallyproof/core";
import { readLedger } from "@tallyproof/ledger";
import { openFolderStore } from "@tallyproof/validator";
import { expect, onTestFinished, test } from "vitest";
import {
  key,
  program,
  resigned,
  toyChallenge,
  toySubnet,
} from "../../../validator/test/toy-subnet.js";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { verifyCommand } from "./verify.js";

const fixtures = join(import.meta.dirname, "../../../ledger/test/fixtures");
const released = join(fixtures, "first-release");
const plugin = join(fixtures, "toy-plugin.js");
const HEAD = "4c578711ea0f37a9fc2386a53f5b6efae9b10255075f976bd37ed1371c9ec703";

const run = (...args) => runCommand(verifyCommand, ["verify", ...args, "--jobs", "1"]);
const verify = (location, ...args) => run(location, "--plugin", plugin, ...args);
const trusted = (result) => result.json().trusted.map(({ code }) => code);

/** A subnet with one entry, which is quicker to audit than the released one. */
async function smallSubnet(options = {}) {
  const root = scratchFolder();
  const [publicFolder, privateFolder] = [join(root, "public"), join(root, "private")];
  const store = await openFolderStore({ publicFolder, privateFolder });
  onTestFinished(() => store.close());
  const toy = await toySubnet({ store, ...options });
  await toy.enter("miner", 0.6);
  return { toy, root, publicFolder, privateFolder };
}

/** Serves a folder under /subnet/. `statusOf` may answer a path with an error instead. */
async function host(folder, statusOf = () => undefined) {
  const server = createServer(({ url }, response) => {
    const status = statusOf(url);
    if (status) return void response.writeHead(status).end();
    readFile(join(folder, url.replace("/subnet/", ""))).then(
      (bytes) => response.end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/subnet`;
}

test("the first release's ledger still verifies", async () => {
  const result = await verify(released, "--head", HEAD.toUpperCase(), "--json");
  expect(result.json()).toMatchObject({ verdict: "verified", head: HEAD, checked: { rounds: 3 } });
  expect(result.json().notes.map(({ code }) => code)).toEqual(
    expect.arrayContaining(["WRONG_SCORE", "CONFLICT"]),
  );
  expect(trusted(result)).toContain("deadlines");
  expect(trusted(result)).not.toContain("history");
  expect(result.code).toBe(0);
});

test("without the very plug-in that the policy names, it says what it could not check", async () => {
  const edited = join(scratchFolder(), "plugin.mjs");
  writeFileSync(edited, `${readFileSync(plugin, "utf8")}\n`);
  const { code, stdout } = await run(released, "--plugin", edited);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^INCOMPLETE/)]);
  expect(stdout).toContain(`the plug-in file whose SHA-256 is ${sha256(readFileSync(plugin))}`);
});

test("--miner shows the recorded weight beside the corrected one", async () => {
  const { stdout } = await verify(released, "--miner", "accused", "--round", "1");
  expect(stdout).toMatch(/Recorded weight +0\.0%\nCorrected weight +3\.3%/);
});

test("a lie exits 1 and names its record and its validator", async () => {
  const { toy, publicFolder } = await smallSubnet({ roundRules: 1 });
  await toy.toFinalStage();
  await toy.import(await resigned(await toy.share("v1"), "v1", () => ({ result: { score: 1 } })));
  const record = toy.state.length;
  // No round has closed, so there is no correction. That must not hide the verdict.
  const { code, stdout } = await verify(publicFolder, "--miner", "miner");
  expect([code, stdout]).toEqual([1, expect.stringContaining(`FAILED. Record ${record} is`)]);
  expect(stdout).toContain(`Validator ${key("v1").address} signed a wrong result`);
});

test("a ledger that was cut short passes alone, and fails against its head", async () => {
  const { toy, publicFolder } = await smallSubnet();
  await toy.round();
  const path = join(publicFolder, "ledger.jsonl");
  writeFileSync(path, readFileSync(path, "utf8").replace(/[^\n]+\n$/, ""));
  expect((await verify(path)).code).toBe(0);
  const { code, stdout } = await verify(path, "--head", toy.state.head);
  expect([code, stdout]).toEqual([1, expect.stringContaining("rewritten or cut short")]);
});

test("a URL gives the folder's report, and a host that is down is not the ledger's fault", async () => {
  const { toy, publicFolder } = await smallSubnet();
  await toy.round();
  const url = await host(publicFolder);
  const local = await verify(publicFolder, "--json");
  expect((await verify(url, "--json")).json()).toEqual(local.json());
  expect((await verify(`${url}/ledger.jsonl`)).code).toBe(0);
  expect((await verify(`${url}/elsewhere`)).code).toBe(2);

  const [{ evidenceHash }] = toy.state.scores.values();
  const failing = (status) => host(publicFolder, (path) => path.includes(evidenceHash) && status);
  const gone = await verify(await failing(404), "--json");
  expect([gone.code, gone.json().problems]).toMatchObject([1, [{ code: "MISSING_OBJECT" }]]);
  const down = await verify(await failing(503));
  expect([down.code, down.stderr]).toEqual([3, expect.stringContaining("status 503")]);
});

test("--chain checks the seed block and the uids", async () => {
  const { toy, root, publicFolder } = await smallSubnet();
  await toy.round();
  const [{ chain, seedBlock }] = toy.state.rounds;
  function exported(name, changes) {
    const file = { format: "tallyproof/chain", formatVersion: 1, netuid: 7, ...changes };
    writeFileSync(join(root, name), JSON.stringify({ neurons: chain.neurons, ...file }));
    return ["--chain", join(root, name)];
  }
  const against = (...flags) => verify(publicFolder, "--json", ...flags.flat());
  const [start, end] = [{ blocks: [chain.block] }, { blocks: [seedBlock] }];

  const same = await against(exported("start", start), exported("end", end));
  expect(same.code).toBe(0);
  expect(trusted(same).filter((code) => ["block-hashes", "uids"].includes(code))).toEqual([]);
  for (const changes of [
    { blocks: [{ ...seedBlock, hash: `0x${"1".repeat(64)}` }] },
    { ...start, neurons: chain.neurons.toReversed() },
  ]) {
    const { problems } = (await against(exported("other", changes))).json();
    expect(problems).toMatchObject([{ code: "WRONG_CHAIN" }]);
  }
  expect((await against(exported("other", { ...end, netuid: 8 }))).code).toBe(2);
});

test("--sources makes the fingerprints again", async () => {
  const { toy, root, publicFolder } = await smallSubnet();
  await toy.round();
  const source = join(root, "sources/miner");
  mkdirSync(source, { recursive: true });
  writeFileSync(join(root, "sources/notes.txt"), "No submission.");
  writeFileSync(join(source, "main.js"), program("miner"));
  writeFileSync(join(source, "skill"), "[0.6]");
  const check = () => verify(publicFolder, "--sources", join(root, "sources"), "--json");
  expect(trusted(await check())).not.toContain("fingerprints");
  writeFileSync(join(source, "skill"), "[0.7]");
  expect(trusted(await check())).toContain("fingerprints");
});

test("--private grades hidden evidence", async () => {
  const challenge = { ...toyChallenge, evidence: "private" };
  const { toy, root, publicFolder, privateFolder } = await smallSubnet({ challenge });
  await toy.round();
  const hidden = join(root, "hidden.mjs");
  writeFileSync(hidden, readFileSync(plugin, "utf8").replace("id:", 'evidence: "private", id:'));
  const check = (...flags) => run(publicFolder, "--plugin", hidden, "--json", ...flags);

  expect(trusted(await check())).toContain("hidden-outcomes");
  const opened = await check("--private", privateFolder);
  expect([opened.code, opened.json().checked.scores]).toEqual([0, 4]);
  expect(trusted(opened)).not.toContain("hidden-outcomes");
  const [object] = readdirSync(join(privateFolder, "objects"));
  writeFileSync(join(privateFolder, "objects", object), "{}");
  const { problems } = (await check("--private", privateFolder)).json();
  expect(problems).toMatchObject([{ code: "CHANGED_OBJECT" }]);
});

test.each([
  [[join(fixtures, "absent")], "absent"],
  [[released, "--head", "abc"], "64 hex digits"],
  [[released, "--round", "1"], "--round has no effect without --miner"],
  [[released, "--private", join(fixtures, "absent")], "absent"],
])("bad input exits 2: %#", async (args, mend) => {
  const { code, stderr } = await run(...args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(mend)]);
});

test("the built command's threads report what one thread does", async () => {
  const folder = join(scratchFolder(), "public");
  cpSync(released, folder, { recursive: true });
  const { scores } = readLedger(readFileSync(join(folder, "ledger.jsonl")), {
    trustSignatures: ["score"],
  });
  // With fewer than 32 scores no thread is started.
  expect(scores.size).toBeGreaterThanOrEqual(32);
  const { evidenceHash } = [...scores.values()].at(-1);
  rmSync(join(folder, "objects", `${evidenceHash}.json`));

  const bin = join(import.meta.dirname, "../../bin/tallyproof.js");
  const args = [bin, "verify", folder, "--plugin", plugin, "--jobs", "2", "--json"];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(JSON.parse(stdout)).toEqual((await verify(folder, "--json")).json());
  expect([status, JSON.parse(stdout).problems]).toMatchObject([1, [{ code: "MISSING_OBJECT" }]]);
});
