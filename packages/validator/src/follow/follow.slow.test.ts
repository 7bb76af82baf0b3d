import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sha256 } from "@tallyproof/core";
import { checkScore, objectPath, summariseLedger } from "@tallyproof/ledger";
import { checkpointPath } from "@tallyproof/ledger/internal";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../cli/test/run-command.js";
import { StoredGraph } from "../../../ledger/src/folder/graph.js";
import { isSameGraph } from "../../../ledger/src/folder/same-graph.js";
import { randomSubnet } from "../../../ledger/test/random-subnet.js";
import { entering, hostOf, keep, linesIn, segmentsIn } from "../../test/hosted-subnet.js";
import { key, toyChallenge } from "../../test/toy-subnet.js";
import { revealAsset } from "../reveal.js";
import { followLedger } from "./follow.js";

const challenges = [toyChallenge];
const codesOf = ({ problems }) => problems.map(({ code }) => code);
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

function copyOf(root) {
  const copy = scratchFolder();
  cpSync(root, copy, { recursive: true });
  return copy;
}

async function hostedSubnet(options) {
  const root = scratchFolder();
  await keep(root, entering("first", 0.5));
  const state = await keep(root, entering("second", 0.7));
  const [host, cache, notes] = [await hostOf(root, options), scratchFolder(), []];
  // A new follower each time, as a new process would make.
  const follow = (more) =>
    followLedger(host.url, { cache, onNote: (note) => notes.push(note), ...more });
  const audit = async (more, inputs) =>
    (await (await follow(more)).audit({ challenges, ...inputs })).report;
  const read = async (more) => (await follow(more)).read();
  return { root, state, host, cache, notes, follow, audit, read };
}

test.each([true, false])("only what is new is fetched and checked (ranges: %s)", async (ranges) => {
  const { root, host, audit, read, follow } = await hostedSubnet({ ranges });
  await Promise.all([audit(), read()]);
  const known = segmentsIn(root).length;
  const state = await keep(root, entering("third", 0.9));

  const [{ folder }, checked] = [await follow(), []];
  const checkScores = (jobs) =>
    Promise.all(jobs.map((job) => (checked.push(job), checkScore(job, { challenges, ...folder }))));
  host.sent.length = 0;
  const report = await audit({}, { checkScores });
  expect(checked.map(({ claim }) => claim.round)).toEqual([3, 3, 3, 3]);
  expect(summariseLedger(await read())).toEqual(summariseLedger(state));
  const fetched = host.sent.flatMap(({ url }) =>
    url.endsWith(".jsonl") ? Number(url.match(/\d+/) ?? 1) : [],
  );
  expect(Math.min(...fetched)).toBe(known);
  expect(report).toEqual(await audit({ cache: undefined }));
  expect(report).toMatchObject({ verdict: "verified", checked: { scores: 12 } });

  host.sent.length = 0;
  await read();
  const last = segmentsIn(root).at(-1);
  const bytes = ranges ? linesIn(last).at(-1).length + 1 : statSync(last).size;
  expect(host.sent).toEqual([{ url: expect.any(String), bytes }]);
});

test("a head hash from before the cache still pins, and a follower that stays goes on", async () => {
  const { root, state, follow, audit } = await hostedSubnet();
  const follower = await follow();
  const early = (await follower.audit({ challenges })).hashAt(3);
  expect(early).toBe(JSON.parse(linesIn(segmentsIn(root)[0])[2]).hash);
  expect((await audit({}, { head: early })).trusted).toContainEqual(
    expect.objectContaining({ code: "history", count: state.length - 3 }),
  );
  expect(codesOf(await audit({}, { head: sha256("other") }))).toEqual(["WRONG_HEAD"]);
  const { head } = await keep(root, entering("third", 0.9));
  const reports = await Promise.all([1, 2].map(() => follower.audit({ challenges })));
  for (const { report } of reports) expect(report).toMatchObject({ verdict: "verified", head });
});

test("a damaged cache changes no result", async () => {
  const { cache, audit, read } = await hostedSubnet();
  const results = async () => [await audit(), summariseLedger(await read())];
  const expected = await results();
  const flip = (bytes) => bytes.with(bytes.length >> 1, bytes[bytes.length >> 1] ^ 1);
  for (const damage of [flip, (bytes) => bytes.subarray(0, -9), () => ""]) {
    expect(filesIn(cache)).toHaveLength(3);
    for (const path of filesIn(cache)) writeFileSync(path, damage(readFileSync(path)));
    expect(await results()).toEqual(expected);
  }
});

test("evidence or rules that were missing are looked for again", async () => {
  const { root, state, audit } = await hostedSubnet();
  const path = join(root, "public", objectPath([...state.scores.values()].at(-1).evidenceHash));
  const evidence = readFileSync(path);
  rmSync(path);
  for (let time = 0; time < 2; time++) expect(codesOf(await audit())).toEqual(["MISSING_OBJECT"]);
  writeFileSync(path, evidence);
  expect(await audit()).toMatchObject({ verdict: "verified", checked: { scores: 8 } });
  expect((await audit({}, { challenges: [] })).verdict).toBe("incomplete");
});

test("a host that shortens or rewrites history is named, and is followed again once it mends it", async () => {
  const { root, host, cache, audit, read } = await hostedSubnet();
  const [before, forked] = [copyOf(root), copyOf(root)];
  await keep(forked, entering("friend", 0.9));
  await keep(forked, (toy) => toy.round());
  await audit();
  const { head } = await keep(root, entering("third", 0.9));
  await read();

  for (const [shown, code] of [
    [before, "HISTORY_SHORTENED"],
    [forked, "HISTORY_REWRITTEN"],
  ]) {
    host.root = shown;
    const message = expect.stringContaining(host.url);
    await expect(read()).rejects.toMatchObject({ code, message });
    // The audit's own cache ends before the fork, so this is known from the reading.
    expect((await audit()).problems).toMatchObject([{ code, message }]);
  }
  for (const path of filesIn(cache)) if (!path.endsWith(".json")) rmSync(path);
  await expect(read()).rejects.toThrow("history was rewritten");
  host.root = root;
  expect(await audit()).toMatchObject({ verdict: "verified", head });
});

test("a newcomer starts from the checkpoint, is told so, and ends in the same place", async () => {
  const { root, host, notes, audit, read } = await hostedSubnet();
  const whole = await audit({ cache: undefined });
  const state = await keep(root, entering("third", 0.9), 1_000_000);
  host.sent.length = 0;

  const report = await audit({ fromCheckpoint: whole.checkpoint });
  const { length } = JSON.parse(readFileSync(join(root, "public/checkpoint.json")));
  expect(report).toMatchObject({ verdict: "verified", head: state.head });
  expect(report.trusted[0]).toMatchObject({ code: "checkpoint", count: length });
  expect(report.checked.records).toBe(state.length - length);
  for (let time = 0; time < 2; time++) {
    notes.length = 0;
    expect(summariseLedger(await read({ fromCheckpoint: true }))).toEqual(summariseLedger(state));
    expect(notes).toEqual([expect.stringContaining(`1 to ${length} were taken on trust`)]);
  }
  expect(host.sent.map(({ url }) => url)).not.toContain("/ledger.jsonl");

  expect((await audit()).checked.records).toBe(state.length);
  await expect(read({ cache: undefined, fromCheckpoint: sha256("other") })).rejects.toMatchObject({
    code: "WRONG_CHECKPOINT",
  });
});

test("a false checkpoint fails the audit, and a damaged one is of no use", async () => {
  const { root, audit, read } = await hostedSubnet();
  const pointer = join(root, "public/checkpoint.json");
  const checkpoint = JSON.parse(readFileSync(pointer));
  const pathOf = (hash) => join(root, "public", checkpointPath(hash));
  const text = gunzipSync(readFileSync(pathOf(checkpoint.hash))).toString();
  const forged = gzipSync(text.replaceAll(key("first").address, key("thief").address));

  writeFileSync(pathOf(checkpoint.hash), forged);
  await expect(read({ fromCheckpoint: true })).rejects.toMatchObject({
    code: "DAMAGED_CHECKPOINT",
  });
  expect(await audit({ cache: undefined })).toMatchObject({
    verdict: "verified",
    notes: [{ code: "DAMAGED_CHECKPOINT" }],
  });

  writeFileSync(pathOf(sha256(forged)), forged);
  writeFileSync(pointer, JSON.stringify({ ...checkpoint, hash: sha256(forged) }));
  expect((await audit()).problems).toMatchObject([
    { code: "FALSE_CHECKPOINT", index: checkpoint.length },
  ]);
});

test("on a disk, a change to old lines or objects is noticed by the keeper's and a reader's cache", async () => {
  const [root, cache, notes] = [scratchFolder(), scratchFolder(), []];
  const state = await keep(
    root,
    async (toy) => {
      await entering("first", 0.5)(toy);
      while (toy.state.length < 300) await toy.round();
    },
    50_000,
  );
  const shorter = copyOf(root);
  await keep(root, (toy) => toy.round(), 50_000);
  const follow = () =>
    followLedger(join(root, "public"), { cache, onNote: (note) => notes.push(note) });
  const audit = async () => (await (await follow()).audit({ challenges })).report;
  expect(await audit()).toEqual(await audit());
  expect(notes).toEqual([expect.stringContaining("checked by an earlier run")]);

  const object = join(root, "public", objectPath([...state.scores.values()][0].evidenceHash));
  for (const path of [segmentsIn(root)[0], segmentsIn(root).at(-1), object]) {
    const text = readFileSync(path, "utf8");
    writeFileSync(path, text.replace(/"(round|points)":\d/, '"$1":9'));
    expect((await audit()).verdict).toBe("failed");
    if (path !== object) await expect(keep(root)).rejects.toThrow("Ledger record");
    writeFileSync(path, text);
    expect((await audit()).verdict).toBe("verified");
    await keep(root);
  }

  rmSync(join(root, "public"), { recursive: true });
  cpSync(join(shorter, "public"), join(root, "public"), { recursive: true });
  expect((await keep(root)).head).toBe(state.head);
  expect(await audit()).toMatchObject({ verdict: "verified", head: state.head });
  expect(notes.at(-1)).toContain("cut short");
});

test.each(["a", "b", "c"])(
  "whatever happens in subnet %s, a stored state goes on as a replayed one does",
  async (seed) => {
    const { toy } = await randomSubnet(seed, 45);
    await toy.round();
    const lines = (await toy.store.readLedger()).split(/(?<=\n)/);
    const root = scratchFolder();
    mkdirSync(join(root, "public"));
    const [host, cache] = [await hostOf(root), scratchFolder()];
    let state;
    for (let length = 1; length < lines.length + 4; length += 4) {
      writeFileSync(join(root, "public/ledger.jsonl"), lines.slice(0, length).join(""));
      state = await (await followLedger(host.url, { cache })).read();
    }
    expect(summariseLedger(state)).toEqual(summariseLedger(toy.state));
    const stored = new StoredGraph(Buffer.concat(new StoredGraph().write(toy.state)));
    expect(isSameGraph(stored, state)).toBe(true);
  },
);

test("a host that shortens its history is named after a decision was not checked too", async () => {
  const root = scratchFolder();
  await keep(root);
  const shorter = copyOf(root);
  const final = { name: "final", role: "final", validators: 1, seed: "round", terms: {} };
  const challenge = { ...toyChallenge, plan: () => [final], allSolved: () => 0.5 };
  challenge.grade = () => ({ score: 0.5 });
  await keep(root, async (toy) => {
    await toy.adopt({ challenge });
    await toy.enter("first", 0.5);
    await toy.round(undefined, { challenges: [challenge] });
  });
  const host = await hostOf(root);
  const follower = await followLedger(host.url);
  expect((await follower.audit({ challenges })).report.verdict).toBe("incomplete");
  host.root = shorter;
  expect(codesOf((await follower.audit({ challenges })).report)).toEqual(["HISTORY_SHORTENED"]);
});

test("a sealed season's agreements are not read again until it is revealed", async () => {
  const challenge = {
    ...toyChallenge,
    plan: () => [{ name: "final", role: "final", validators: 1, seed: "round", terms: {} }],
    grade: () => ({ score: 0.5 }),
    allSolved: () => 0.5,
  };
  const [root, cache] = [scratchFolder(), scratchFolder()];
  const assets = { bank: { content: "secret", sealedUntil: "2999-01-01T00:00:00Z" } };
  await keep(root, async (toy) => {
    await toy.adopt({ challenge, assets });
    await toy.enter("first", 0.5);
    await toy.round(undefined, { challenges: [challenge] });
  });
  const host = await hostOf(root);
  async function audit(rules = challenge) {
    const follower = await followLedger(host.url, { cache });
    return (await follower.audit({ challenges: [rules] })).report;
  }
  await audit();
  host.sent.length = 0;
  expect((await audit()).verdict).toBe("sealed");
  expect(host.sent.filter(({ url }) => url.startsWith("/objects"))).toEqual([]);

  await keep(root, async (toy) => {
    const { hash } = toy.state.policies.at(-1).challenge.assets.bank;
    await toy.adopt();
    await revealAsset(toy.keeper, key("owner"), hash);
  });
  expect(codesOf(await audit({ ...challenge, allSolved: () => 0.25 }))).toEqual(["WRONG_DECISION"]);
  expect((await audit()).verdict).toBe("verified");
});
