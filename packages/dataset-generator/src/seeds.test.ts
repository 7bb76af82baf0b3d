import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { blockSeed, commonSeed } from "./index.js";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
const low63 = (value: bigint): string => String(BigInt.asUintN(63, value));
const blockHash = "ab".repeat(32);

test("a block seed is the first 63 bits of a hash, read big-endian", () => {
  expect(blockSeed({ blockHash, agentId: "agent" })).toBe(
    low63(digest(`${blockHash}:agent`).readBigUInt64BE()),
  );
  expect(blockSeed({ blockHash, agentId: "agent", validatorHotkey: "5Key" })).toBe(
    low63(digest(`${blockHash}:agent:5Key`).readBigUInt64BE()),
  );
});

test("a block hash may be written in any usual way", () => {
  expect(blockSeed({ blockHash: ` 0X${blockHash.toUpperCase()}\r\n`, agentId: "agent" })).toBe(
    blockSeed({ blockHash, agentId: "agent" }),
  );
});

test.each(["", "0x", "abc", "zz".repeat(32)])("refuses the block hash %j", (wrong) => {
  expect(() => blockSeed({ blockHash: wrong, agentId: "a" })).toThrow("64 hex digits");
});

test("a common seed is read little-endian, from the ids in sorted order", () => {
  expect(commonSeed({ agentIds: ["b", "a"], version: 2 })).toBe(
    low63(digest("a\0b\x002").readBigUInt64LE()),
  );
  expect(commonSeed({ agentIds: ["a", "b"], version: 2, index: 10 })).toBe(
    low63(digest("a\0b\x002\0k10").readBigUInt64LE()),
  );
});

test("refuses a missing agent or a negative index", () => {
  expect(() => blockSeed({ blockHash, agentId: "" })).toThrow("An agent id is missing");
  expect(() => commonSeed({ agentIds: [], version: 1 })).toThrow("An agent id is missing");
  expect(() => commonSeed({ agentIds: ["a"], version: 1, index: -1 })).toThrow("index is -1");
});
