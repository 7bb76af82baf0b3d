import { appendFileSync, cpSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "@tallyproof/core";
import {
  auditLedger,
  auditLedgerFolder,
  harnessRules,
  objectPath,
  readLedger,
  readLog,
} from "@tallyproof/ledger";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../cli/test/run-command.js";
import { entering, keep, linesIn, segmentsIn } from "../../test/hosted-subnet.js";
import { key, toyChallenge, toySubnet } from "../../test/toy-subnet.js";
import { practiceChain } from "../chain.js";
import { harnessChallenge } from "../challenges/harness.js";
import { openLedgerFolder } from "../follow/open-folder.js";
import { runRound } from "../run-round.js";

const challenges = [toyChallenge, harnessRules()];
const audit = async (root, inputs = {}) =>
  (await auditLedgerFolder(await openLedgerFolder(join(root, "public")), { challenges, ...inputs }))
    .report;
const codesOf = ({ problems }) => problems.map(({ code }) => code);

async function inSegments() {
  const root = scratchFolder();
  const { head } = await keep(root, entering("miner", 0.5), 2500);
  return { root, head, paths: segmentsIn(root) };
}

test("a round of 256 uids adds under 2 KB when nothing changed, and little for one new uid", async () => {
  const toy = await toySubnet();
  await toy.enter("miner", 0.5);
  const others = Array.from({ length: 255 }, (_, uid) => sha256(`${uid}`).slice(0, 48));
  let neurons = [key("miner").address, ...others].map((hotkey) => ({ hotkey, coldkey: hotkey }));
  const snapshot = async (state) => ({ ...(await practiceChain().snapshot(state)), neurons });
  async function bytesOfRound() {
    const before = (await toy.store.readLedger()).length;
    await toy.round(undefined, { chain: { ...practiceChain(), snapshot } });
    return (await toy.store.readLedger()).length - before;
  }
  expect(await bytesOfRound()).toBeGreaterThan(30_000);
  const unchanged = await bytesOfRound();
  expect(unchanged).toBeLessThan(1000);
  neurons = neurons.with(7, { hotkey: key("new").address, coldkey: "cold" }).slice(0, -1);
  expect((await bytesOfRound()) - unchanged).toBeLessThan(100);

  const text = await toy.store.readLedger();
  const [round, weights] = readLog(text).records.slice(-2);
  expect(round.chain.neurons).toEqual(neurons);
  expect(weights.weights).toEqual({ [key("miner").address]: 1 });
  for (const [from, to] of [
    ['"uid":7', '"uid":8'],
    ['"uids":255', '"uids":254'],
    ['"uids":255', '"uids":257'],
  ]) {
    expect(readLog(text.replace(from, to)).error.index).toBe(round.index);
  }
});

test("segments read as one ledger, and the first alone is never taken for all of it", async () => {
  const { root, head, paths } = await inSegments();
  expect(paths.length).toBeGreaterThan(3);
  expect(await audit(root, { head })).toMatchObject({ verdict: "verified", head });
  expect(readLedger(paths.map((path) => readFileSync(path)).join("")).head).toBe(head);
  expect(() => readLedger(readFileSync(paths[0]))).toThrow("in segments/000002.jsonl");
});

const rewrite = (path, change) => writeFileSync(path, `${change(linesIn(path)).join("\n")}\n`);

test.each([
  ["dropped", "MISSING_SEGMENT", (path) => rmSync(path)],
  ["emptied", "WRONG_HEAD", (path) => writeFileSync(path, "")],
  ["swapped for the next", "BROKEN_CHAIN", (path, next) => cpSync(next, path)],
  ["without its first line", "BROKEN_CHAIN", (path) => rewrite(path, (all) => all.slice(1))],
  [
    "without its last record",
    "BROKEN_CHAIN",
    (path) => rewrite(path, (all) => all.toSpliced(-2, 1)),
  ],
  ["without its end", "WRONG_HEAD", (path) => rewrite(path, (all) => all.slice(0, -1))],
  ["longer than its end", "BROKEN_CHAIN", (path, next) => appendFileSync(path, readFileSync(next))],
])("a segment that is %s fails the audit, and stops the keeper", async (_, code, damage) => {
  const { root, head, paths } = await inSegments();
  damage(paths[1], paths[2]);
  expect(codesOf(await audit(root, { head }))).toEqual([code]);
  await expect(keep(root)).rejects.toThrow("Ledger record");
});

test.each(["\0".repeat(4096), '{"claim":{"na\0\0\0'])(
  "zeros after the last line are a torn line: %#",
  async (torn) => {
    const { root, head, paths } = await inSegments();
    appendFileSync(paths.at(-1), torn);
    expect(await audit(root, { head })).toMatchObject({
      verdict: "verified",
      notes: [{ code: "TORN_LINE" }],
    });
    await keep(root, async ({ store, round }) => {
      expect(readFileSync(store.tornLineFile, "utf8")).toBe(torn);
      await round();
    });
    expect(await audit(root, { head })).toMatchObject({ verdict: "verified", notes: [] });
  },
);

test("a keeper carries on from a ledger of the first release, and rewrites nothing", async () => {
  const root = scratchFolder();
  cpSync(join(import.meta.dirname, "../../../ledger/test/fixtures/harness-1"), root, {
    recursive: true,
  });
  const first = readFileSync(join(root, "public/ledger.jsonl"));
  const { head, rounds } = readLedger(first, { trustSignatures: ["score"] });
  const state = await keep(root, ({ keeper }) =>
    runRound(keeper, { challenges, chain: practiceChain() }),
  );

  const [old, next] = segmentsIn(root);
  expect(readFileSync(old).subarray(0, first.length)).toEqual(first);
  expect(JSON.parse(linesIn(next)[0])).toMatchObject({
    formatVersion: 2,
    previous: head,
    chain: { changes: [] },
  });
  expect(state.rounds.at(-1).closed.record.weights).toEqual(rounds.at(-1).closed.record.weights);
  const report = await audit(root, { head });
  expect(report).toMatchObject({
    verdict: "verified",
    head: state.head,
    checkpoint: expect.any(String),
  });

  // What a short line leaves out is covered by its hash, back across the step between versions.
  rewrite(old, (all) => all.toSpliced(-3, 2));
  expect(codesOf(await audit(root))).toEqual(["BROKEN_CHAIN"]);
});

test("a large object is stored gzipped, and a program that reads it raw still audits", async () => {
  const root = scratchFolder();
  const run = async (job) => ({
    ...(await toyChallenge.run(job)),
    log: "All is well. ".repeat(9999),
  });
  const state = await keep(
    root,
    async (toy) => {
      await toy.enter("miner", 0.5);
      await toy.round(undefined, { challenges: [{ ...toyChallenge, run }] });
    },
    1_000_000,
  );
  const pathOf = (hash) => join(root, "public", objectPath(hash));
  const [{ evidenceHash }] = state.scores.values();
  expect(statSync(pathOf(evidenceHash)).size).toBeLessThan(1000);
  const ledger = readFileSync(join(root, "public/ledger.jsonl"));
  const raw = async () =>
    (await auditLedger({ challenges, ledger, readObject: (hash) => readFile(pathOf(hash)) }))
      .report;
  expect((await raw()).verdict).toBe("verified");

  writeFileSync(pathOf(evidenceHash), readFileSync(pathOf(evidenceHash)).subarray(0, 99));
  for (const report of [await raw(), await audit(root)])
    expect(codesOf(report)).toContain("CUT_OFF");
});

test("the keeper refuses a transcript that is larger than its run can leave", async () => {
  const { canFill } = harnessRules();
  const [stage] = (await harnessChallenge().plan({ model: null, size: "small" })).filter(
    ({ role }) => role === "final",
  );
  const limited = {
    ...toyChallenge,
    canFill: ({ seed }, bytes) => canFill({ stage, seed }, bytes),
  };
  for (const [length, status] of [
    [2_000_000, "recorded"],
    [9_000_000, "refused"],
  ]) {
    const run = async (job) => ({ ...(await toyChallenge.run(job)), log: "x".repeat(length) });
    const toy = await toySubnet({
      validators: ["v1"],
      challenge: { ...limited, run, plan: () => [{ ...stage, validators: 1 }] },
    });
    await toy.enter("miner", 0.5);
    await toy.round([]);
    expect(await toy.import(await toy.share("v1"))).toMatchObject([{ status }]);
  }
});
