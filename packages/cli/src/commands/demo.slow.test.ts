import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/run-command.js";

// The built command, since the demo's miners are files beside it.
const bin = join(import.meta.dirname, "../../bin/tallyproof.js");

function roundWithNoConfig(cwd) {
  const args = [bin, "round", "--out", "ledger", "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("the demo gives each of its five miners its due, and verifies its own ledger", () => {
  const folder = scratchFolder();
  const first = roundWithNoConfig(folder);
  const miners = Object.fromEntries(first.submissions.map((each) => [each.name, each]));
  const { champion, challenger, copycat, cheat, crasher } = miners;

  expect([champion.reason, champion.weight]).toEqual(["champion", 0.9]);
  expect(challenger.score).toBeGreaterThan(champion.score);
  expect(challenger.message).toContain("is inside the band");
  expect([copycat.duplicateOf, copycat.runs]).toEqual([champion.id, []]);
  expect([cheat.reason, crasher.reason]).toEqual(["screened-out", "screened-out"]);
  const seeds = champion.runs
    .filter((run) => run.stage === "validators")
    .map((run) => run.score.seed);
  expect(new Set(seeds).size).toBe(3);
  expect(first.audit.verdict).toBe("verified");
  expect(readFileSync(first.report, "utf8")).toContain('"b":{"name":"copycat"');

  const second = roundWithNoConfig(folder);
  expect([second.round, second.payload]).toEqual([2, first.payload]);
});
