import { getPublicKey, secretFromSeed, sign } from "@scure/sr25519";
import { encodeAddress, encodeText } from "@tallyproof/core";
import { describe, expect, test } from "vitest";
import {
  checkDittoQuorum,
  type DittoScore,
  dittoScoreMessage,
  verifyDittoScore,
} from "../index.js";

const score = { validator_hotkey: "V", agent_id: "A", run_id: "R", composite: 0.5, seed: "7" };

test.each<[Partial<DittoScore>, string]>([
  [{ format: "july", composite: 1, bench_version: 8 }, "V:A:R:1.0:7"],
  [{ composite: 0.0001 }, "V:A::R:0.0001:7"],
  [{ composite: 0.000095, bench_version: 8, transcript_sha256: "T" }, "V:A::R:9.5e-05:7:8:T"],
  [
    { ticket_deadline: "2026-07-01T02:00:00.12+02:00" },
    "V:A:2026-07-01T00:00:00.120000+00:00:R:0.5:7",
  ],
])("the message for %j", (fields, message) => {
  expect(dittoScoreMessage({ ...score, ...fields })).toBe(message);
});

test("version 9 has no message without its evidence", () => {
  expect(() => dittoScoreMessage({ ...score, bench_version: 9 })).toThrow("needs both hashes");
  expect(verifyDittoScore({ ...score, bench_version: 9 }, "00")).toBe(false);
});

describe("a ledger entry", () => {
  function proof(validator: number, composite: number, version = 8) {
    const secret = secretFromSeed(new Uint8Array(32).fill(validator));
    const hotkey = encodeAddress(getPublicKey(secret));
    const signed = { ...score, validator_hotkey: hotkey, composite, bench_version: version };
    const signature = sign(secret, encodeText(dittoScoreMessage(signed)));
    return { ...signed, signature: Buffer.from(signature).toString("hex") };
  }
  const [low, middle, high] = [proof(1, 0.2), proof(2, 0.5), proof(3, 0.9)];

  test.each([
    ["signed-median", middle, [high, low, middle]],
    ["signed-median", middle, [high, low, middle, proof(4, 0.8)]],
    ["not-the-median", high, [low, middle, high]],
    ["too-few-proofs", low, [low, middle]],
    ["repeated-validator", middle, [low, middle, proof(2, 0.9)]],
    ["other-version", middle, [low, middle, proof(3, 0.9, 7)]],
    ["bad-signature", middle, [low, middle, { ...high, composite: 1 }]],
    ["bad-signature", { ...middle, agent_id: "B" }, [low, middle, high]],
    ["not-checked", { ...middle, bench_version: 6 }, []],
  ])("%#: is %s", (reason, row, proofs) => {
    const valid = reason === "signed-median" || reason === "not-checked";
    expect(checkDittoQuorum({ ...row, score_proofs: proofs })).toMatchObject({ valid, reason });
  });
});
