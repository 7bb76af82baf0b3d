import fc from "fast-check";
import { expect, test } from "vitest";
import { formatTime, parseTime, tryParseTime } from "./time.js";

test("agrees with Date from 1900 to 2200", () => {
  const milliseconds = fc.integer({ min: Date.UTC(1900, 0), max: Date.UTC(2200, 0) });
  fc.assert(
    fc.property(milliseconds, (ms) => {
      expect(parseTime(new Date(ms).toISOString())).toBe(ms * 1000);
      expect(Date.parse(formatTime(ms * 1000))).toBe(ms);
    }),
    { numRuns: 2000 },
  );
});

test("takes the days, clock times and zones that exist, and no others", () => {
  const two = (max: number) =>
    fc.noBias(fc.nat(max)).map((value) => String(value).padStart(2, "0"));
  const fraction = fc.constantFrom("", ".5", ".125", ".2500009");
  const zone = fc.constantFrom("Z", "+00:00", "-02:30", "+23:59", "+24:00", "-00:60");
  const parts = fc.tuple(two(99), two(13), two(32), two(24), two(60), two(60), fraction, zone);
  fc.assert(
    fc.property(parts, ([year, month, day, hour, minute, second, rest, offset]) => {
      const plain = `20${year}-${month}-${day}T${hour}:${minute}:${second}`;
      const exists = new Date(`${plain}Z`).toJSON()?.startsWith(plain);
      const expected = exists ? Date.parse(plain + rest + offset) * 1000 : NaN;
      expect(tryParseTime(plain + rest + offset) ?? NaN).toBe(expected);
    }),
    { numRuns: 3000 },
  );
});

test("keeps microseconds and applies the offset", () => {
  expect(formatTime(parseTime("2024-03-01T01:00:00.000010+02:00"))).toBe(
    "2024-02-29T23:00:00.00001Z",
  );
});

test.each([
  "2026-02-29T00:00:00Z",
  "2026-13-01T00:00:00Z",
  "2026-01-00T00:00:00Z",
  "2026-01-01T24:00:00Z",
  "2026-01-01T00:00:00",
])("refuses %s", (text) => {
  expect(() => parseTime(text, "firstSeen")).toThrow(`firstSeen is "${text}"`);
});
