import { hashJson } from "@tallyproof/core";
import { objectsOn, readSource } from "@tallyproof/validator";
import fc from "fast-check";
import { expect, test } from "vitest";
import { program, resigned, toySubnet } from "../../../validator/test/toy-subnet.js";
import { formatRecord, NO_RECORD, readLog } from "../records/log.js";

const toy = await toySubnet();
await toy.enter("first", 0.5);
await toy.enter("copy", 0.9, { code: program("first") });
await toy.enter("better", 0.7);
await toy.round();
const ledger = await toy.store.readLedger();
const { records } = readLog(ledger);
const { head } = toy.state;
const position = fc.nat(records.length - 1);

/** What a dishonest keeper can do: renumber the records and give each a right hash. */
function rechained(forged) {
  let previous = NO_RECORD;
  return forged
    .map(({ hash, ...record }, index) => {
      const content = { ...record, index: index + 1, previous };
      previous = hashJson(content);
      return formatRecord({ ...content, hash: previous });
    })
    .join("");
}

function forge(type, change, which = () => true) {
  const target = records.find((record) => record.type === type && which(record));
  const forged = records.map((record) =>
    record === target ? { ...record, ...change(record) } : record,
  );
  return { index: target.index, ledger: rechained(forged) };
}

test("an honest ledger verifies, also with a BOM, CRLF and blank lines", async () => {
  const saved = `\uFEFF${ledger.replaceAll("\n", "\r\n\r\n")}`;
  expect(await toy.audit({ ledger: saved, head })).toMatchObject({
    verdict: "verified",
    checked: { records: records.length, rounds: 1, scores: 8, comparisons: 5 },
  });
});

test("any changed character is caught at its record", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.nat(ledger.length - 2),
      fc.constantFrom(...'07af"{,x'),
      async (at, char) => {
        fc.pre(ledger[at] !== char);
        const changed = ledger.slice(0, at) + char + ledger.slice(at + 1);
        const { problems } = await toy.audit({ ledger: changed, head });
        expect(problems[0].index).toBe(ledger.slice(0, at).split("\n").length);
      },
    ),
    { numRuns: 30 },
  );
});

test("given the head hash, any dropped or moved record is caught, even if rechained", async () => {
  await fc.assert(
    fc.asyncProperty(position, fc.option(position), fc.boolean(), async (from, to, rechain) => {
      fc.pre(from !== to);
      const rest = records.toSpliced(from, 1);
      const forged = to === null ? rest : rest.toSpliced(to, 0, records[from]);
      const text = rechain ? rechained(forged) : forged.map(formatRecord).join("");
      expect((await toy.audit({ ledger: text, head })).verdict).toBe("failed");
    }),
    { numRuns: 30 },
  );
});

test("any changed or missing object is caught", async () => {
  const read = objectsOn(toy.store.public);
  const hashes = records.flatMap((it) => it.claim?.evidenceHash ?? it.outcome?.fingerprint ?? []);
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...hashes), fc.option(fc.nat()), async (target, at) => {
      async function readObject(hash) {
        const bytes = await read(hash);
        if (hash !== target) return bytes;
        return at === null ? undefined : bytes.map((byte, i) => byte ^ +(i === at % bytes.length));
      }
      const { problems } = await toy.audit({ readObject, head });
      expect(problems[0].code).toBe(at === null ? "MISSING_OBJECT" : "CHANGED_OBJECT");
    }),
    { numRuns: 15 },
  );
});

test("any correctly signed but wrong score is caught", async () => {
  await fc.assert(
    fc.asyncProperty(fc.double({ min: 1e-9, max: 0.3, noNaN: true }), async (gain) => {
      const lied = await toySubnet({ roundRules: 1 });
      await lied.enter("miner", 0.5);
      await lied.toFinalStage();
      const inflate = ({ result }) => ({ result: { score: result.score + gain } });
      await lied.import(await resigned(await lied.share("v1"), "v1", inflate));
      expect((await lied.audit()).problems).toMatchObject([{ code: "WRONG_SCORE" }]);
    }),
    { numRuns: 8 },
  );
});

test.each([
  ["weights", ({ weights }) => ({ weights: { ...weights, friend: 0.1 } }), "weights.friend is 0.1"],
  ["weights", ({ weights }) => ({ weights: { ...weights, constructor: 1 } }), "constructor is 1"],
  ["weights", ({ payload }) => ({ payload: { ...payload, uids: [0, 1] } }), "payload.uids"],
  ["consensus", () => ({ consensus: { outcome: "scored", score: 0.9 } }), "consensus.score is 0.9"],
  ["assignment", () => ({ validators: ["friend"] }), "validators"],
  ["seal", ({ seedBlock }) => ({ seedBlock: seedBlock - 1 }), "seedBlock"],
  ["score", ({ claim }) => ({ claim: { ...claim, imageDigest: "other" } }), "signature"],
  ["submission", ({ claim }) => ({ claim: { ...claim, name: "other" } }), "signature"],
  ["comparison", ({ finding }) => ({ finding: { ...finding, verdict: "rejected" } }), "verdict"],
])("a keeper's false %s record is caught with no head hash: %#", async (type, change, why) => {
  const { index, ledger: forged } = forge(type, change);
  const [first] = (await toy.audit({ ledger: forged })).problems;
  expect(first).toMatchObject({ index, message: expect.stringContaining(why) });
});

test("a copy with someone else's fingerprint is caught given the sources", async () => {
  const { outcome } = records.findLast(({ type }) => type === "build");
  const { index, ledger: forged } = forge("build", () => ({ outcome }));
  const sources = { readSource: (hash) => readSource(toy.store.private, hash) };
  const [first] = (await toy.audit({ ledger: forged, ...sources })).problems;
  expect(first).toMatchObject({ index, message: expect.stringContaining("fingerprint is not") });
});

test("without the challenge's rules its scores are not checked, which is not fine", async () => {
  const { verdict, notChecked } = await toy.audit({ challenges: [] });
  expect(verdict).toBe("incomplete");
  const scores = records.filter(({ type }) => type === "score");
  expect(notChecked.map(({ index }) => index)).toEqual(scores.map(({ index }) => index));
});

test("what the audit is given, it no longer takes on trust", async () => {
  const trusted = async (inputs) => (await toy.audit(inputs)).trusted.map(({ code }) => code);
  const readSources = (hash) => readSource(toy.store.private, hash);
  expect(await trusted({})).toEqual(expect.arrayContaining(["history", "fingerprints"]));
  expect(await trusted({ head, readSource: readSources })).toEqual([
    "practice-chain",
    "block-hashes",
    "uids",
    "times",
    "transcripts",
  ]);
  expect(await trusted({ head: records[3].hash })).toContain("history");
});

test("a torn last line is a note, and an empty ledger a failure", async () => {
  expect(await toy.audit({ ledger: `${ledger}{"claim":`, head })).toMatchObject({
    verdict: "verified",
    notes: [{ code: "TORN_LINE" }],
  });
  expect((await toy.audit({ ledger: "" })).verdict).toBe("failed");
});

test("a repeated field cannot hide in a line", async () => {
  const doubled = ledger.replace('{"claim":', '{"type":"seal","claim":');
  expect((await toy.audit({ ledger: doubled })).problems).toMatchObject([
    { code: "NOT_CANONICAL" },
  ]);
});
