import { harnessRules } from "@tallyproof/ledger";
import { expect, test } from "vitest";
import { audited, folder, loose, opened } from "../../test/engine.js";
import { file, sampleLedger, simulatedHarness, unknownChallenge } from "../../test/samples.js";
import { auditVerdict } from "../ui/ledger/audit-verdict.js";

const { files, records } = await sampleLedger({ first: 0.4, second: 1, third: 0.4 });

async function checked(ledgerFiles) {
  const { engine, holdings } = await opened([folder("public", ledgerFiles)]);
  const audit = await audited(engine);
  const [id] = audit.statuses.keys();
  const verdict = auditVerdict(audit.report);
  return { ...audit, first: holdings.board, verdict, run: id && (await engine.ledgerRun(id)) };
}

test("a true ledger holds, and its board has the crown's history and the band", async () => {
  const { first, board, verdict, statuses, run } = await checked(files);
  expect(verdict).toMatchObject({ status: "holds", message: expect.stringContaining("9 runs") });
  expect([...statuses.values()]).toEqual(Array(9).fill("holds"));
  expect(run.claims.map(({ status }) => status)).toEqual(Array(7).fill("holds"));
  expect(first).toEqual(board);
  const nameOf = (id) => board.summary.submissions.find((each) => each.id === id).name;
  expect(board.reigns.map(({ champion, from, to }) => [nameOf(champion), from, to])).toEqual([
    ["first", 1, 1],
    ["second", 2, 3],
  ]);
  // A perfect champion leaves no score that clears the band.
  expect(board.toBeat).toBeNull();
});

test("a signed lie differs, beside the true figure", async () => {
  const grade = (run, evidence) => ({ ...harnessRules().grade(run, evidence), score: 0.8 });
  const lying = await sampleLedger({ only: 0.3 }, simulatedHarness({ grade }));
  const { verdict, run, board } = await checked(lying.files);
  expect([verdict.status, run.verdict.status]).toEqual(["differs", "differs"]);
  expect(verdict.message).not.toContain("only what precedes");
  const recomputed = run.breakdown.composite;
  expect(run.claims[0]).toEqual({ name: "composite", claimed: 0.8, recomputed, status: "differs" });
  expect(board.toBeat).toBeGreaterThanOrEqual(0.8 * 1.05);
});

test("an edited record ends the board there, and is named", async () => {
  const edited = records.toString().replace('"name":"third"', '"name":"other"');
  const index = edited.split("\n").findIndex((line) => line.includes('"other"')) + 1;
  const { first, verdict } = await checked([file("ledger.jsonl", edited), ...files.slice(1)]);
  expect(first.summary.submissions.map(({ name }) => name)).toEqual(["second", "first"]);
  expect(verdict.message).toContain(`Record ${index} is the first that differs`);
  expect(verdict.message).toContain(`only what precedes record ${index}.`);
});

test("a ledger that is cut off in its last record is only partly checked", async () => {
  const cut = file("ledger.jsonl", records.toString().slice(0, -50));
  const { verdict } = await checked([cut, ...files.slice(1)]);
  expect(verdict).toMatchObject({
    status: "unchecked",
    message: expect.stringContaining("cut off"),
  });
});

test("a ledger without its objects does not hold, and says what to open", async () => {
  const { verdict, run } = await checked(files.slice(0, 1));
  expect(verdict).toMatchObject({
    status: "differs",
    message: expect.stringMatching(/^Files .* are missing\. Open the ledger's whole folder/),
  });
  expect(run.breakdown).toBeUndefined();
});

test.each([
  ["public", "under rules that it lacks"],
  ["private", "4 runs with private outcomes"],
])("%s evidence of a plug-in's challenge is not checked", async (evidence, words) => {
  const ledger = await sampleLedger({ only: 0.5 }, { ...unknownChallenge, evidence });
  const { verdict, run } = await checked(ledger.files);
  expect(verdict).toMatchObject({ status: "unchecked", message: expect.stringContaining(words) });
  expect(run.claims.map(({ status }) => status)).toEqual(["unchecked"]);
});

test("a ledger that was saved under another name opens, as it does for the CLI", async () => {
  const { engine } = await opened(
    loose(file("subnet-1.jsonl", records.toString()), ...files.slice(1)),
  );
  expect((await audited(engine)).report.verdict).toBe("verified");
});

test("a ledger opens before its first round", async () => {
  const { board, verdict } = await checked((await sampleLedger({})).files);
  expect([board.subnet.name, board.summary, verdict.status]).toEqual(["toy", undefined, "holds"]);
});
