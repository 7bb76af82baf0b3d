import { constants, deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { functions } from "../../test/programs.js";
import { inflate } from "./inflate.js";

const source = Buffer.from(functions("inflate", 300).join(""));
const { Z_DEFAULT_STRATEGY, Z_FIXED, Z_HUFFMAN_ONLY, Z_RLE } = constants;

test("undoes zlib at every level and strategy, and says where the stream ends", () => {
  const part = fc.oneof(
    fc.uint8Array({ maxLength: 300, size: "max" }),
    fc.tuple(fc.nat(255), fc.nat(700)).map(([byte, size]) => Buffer.alloc(size, byte)),
    fc.nat(source.length).map((end) => source.subarray(0, end)),
  );
  const strategy = fc.constantFrom(Z_DEFAULT_STRATEGY, Z_FIXED, Z_HUFFMAN_ONLY, Z_RLE);
  fc.assert(
    fc.property(fc.array(part, { maxLength: 4 }), fc.nat(9), strategy, (parts, level, strategy) => {
      const plain = Buffer.concat(parts);
      const packed = deflateRawSync(plain, { level, strategy });
      const file = Buffer.concat([Buffer.from("ab"), packed, Buffer.from("trailer")]);
      const { bytes, end, isWhole } = inflate(file, 2, plain.length);
      expect([plain.equals(bytes), end, isWhole]).toEqual([true, 2 + packed.length, true]);
    }),
    { numRuns: 60 },
  );
});

test("a stream that is cut off yields its start", () => {
  const packed = deflateRawSync(source);
  const { bytes, isWhole } = inflate(packed.subarray(0, packed.length >> 1), 0, Infinity);
  expect(isWhole).toBe(false);
  expect(bytes.length).toBeGreaterThan(source.length * 0.45);
  expect(source.subarray(0, bytes.length - 258).equals(bytes.subarray(0, -258))).toBe(true);
});

test("any bytes give a result within the limit", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 400, size: "max" }), fc.nat(500), (input, limit) => {
      const { bytes, end } = inflate(input, 0, limit);
      return bytes.length <= limit && end <= input.length;
    }),
    { numRuns: 2000 },
  );
});
