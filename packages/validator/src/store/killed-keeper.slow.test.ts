import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { readLedgerFolder } from "@tallyproof/ledger";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../cli/test/run-command.js";
import { goOn } from "../../test/killed-keeper.js";
import { openLedgerFolder } from "../follow/open-folder.js";

const script = join(import.meta.dirname, "../../test/killed-keeper.js");
const released = join(import.meta.dirname, "../../../ledger/test/fixtures/first-release");
const outcomeOf = ({ length, scores, rounds }) => [
  length,
  [...scores.keys()].sort(),
  rounds.at(-1).closed.record,
];

function runUntil(write = 0, share = 0) {
  const folder = scratchFolder();
  cpSync(released, join(folder, "public"), { recursive: true });
  return { folder, ...spawnSync(process.execPath, [script, folder, `${write}`, `${share}`]) };
}

test("a keeper that is killed at the step to version 2, between segments or in a checkpoint resumes", async () => {
  const whole = runUntil();
  const writes = JSON.parse(whole.stdout);
  const expected = outcomeOf((await goOn(whole.folder)).state);
  const first = (start) => writes.findIndex((name) => name.startsWith(start)) + 1;
  const last = (start) => writes.findLastIndex((name) => name.startsWith(start)) + 1;
  const kills = [
    [first("private/state-cache")],
    [first("begin")],
    ...[0, 0.5, 0.999, 1].map((share) => [first("end"), share]),
    [first("submission"), 0.5],
    [last("end"), 0.5],
    [last("end") + 1, 0.5],
    [last("public/checkpoints/")],
    [last("public/checkpoint.json")],
    [last("private/state-cache")],
  ];

  for (const [write, share] of kills) {
    const { folder, signal } = runUntil(write, share);
    expect(signal).toBe("SIGKILL");
    const where = `killed in ${writes[write - 1]}`;
    const opened = await openLedgerFolder(join(folder, "public"));
    const trusting = { trustSignatures: ["submission", "score"] };
    const read = async (more) => (await readLedgerFolder(opened, { ...trusting, ...more })).state;
    // Readers can go on while the keeper is down.
    expect((await read({ fromCheckpoint: true })).head, where).toBe((await read()).head);
    expect(outcomeOf((await goOn(folder)).state), where).toEqual(expected);
    for (const fromCheckpoint of [false, true]) {
      expect(outcomeOf(await read({ fromCheckpoint })), where).toEqual(expected);
    }
  }
});
