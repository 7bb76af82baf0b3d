import { readFile } from "node:fs/promises";
import { objectsOn, readSource } from "@tallyproof/validator";
import { expect, test } from "vitest";
import { harnessRules } from "../challenges/harness.js";
import { patchRules } from "../challenges/patch.js";
import { summariseLedger } from "../summary.js";
import { auditLedger } from "./audit.js";

const FIRST = "5G9hYQLBApxmqvjoFwQz43JCqtQMeouQWdApXNDDXfGqBUM7";
const BETTER = "5DUMR2sFyMpXPLNmeNR3MkhyvCWYqnqoematFjN6bpXuLNH3";

const shelfIn = (folder) => ({
  read: (name) => readFile(new URL(`../../test/fixtures/${folder}/${name}`, import.meta.url)),
});

test.each([
  {
    name: "harness-1",
    head: "c52381a47d735a41f86e583ce2a7b001dc439807f54299b52a9c55781a5cac19",
    weights: { [BETTER]: 0.9, [FIRST]: 0.09999999999999998 },
    reasons: ["tail", "banned", "copy", "champion"],
  },
  {
    name: "patch-1",
    head: "5deff66d441229e23ccc97967618fc7e463f636c06952596a1a970de1b8527ca",
    weights: { [BETTER]: 0.19534617520627376, [FIRST]: 0.8046538247937263 },
    reasons: ["first-agent", "banned", "copy", "better"],
  },
])("the first release's $name ledger verifies whole", async ({ name, head, weights, reasons }) => {
  const [shown, hidden] = [shelfIn(`${name}/public`), shelfIn(`${name}/private`)];
  const { report, state } = await auditLedger({
    ledger: await shown.read("ledger.jsonl"),
    readObject: objectsOn(shown),
    readPrivate: objectsOn(hidden),
    readSource: (hash) => readSource(hidden, hash),
    challenges: [harnessRules(), patchRules],
    head,
  });
  expect(report).toMatchObject({ verdict: "verified", head, notes: [] });
  expect(report.checked).toMatchObject({ rounds: 5, scores: state.scores.size });
  expect(report.trusted.map(({ code }) => code)).not.toContain("fingerprints");
  const summary = summariseLedger(state);
  expect(summary.weighing.weights).toEqual(weights);
  expect(summary.submissions.map(({ reason }) => reason)).toEqual(reasons);
});
