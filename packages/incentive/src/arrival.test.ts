import { compareText, DAY, formatTime, parseTime, tryParseTime } from "@tallyproof/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { firstSeenTimeOf, inOrderOfArrival } from "./arrival.js";

const seenAt = (firstSeen: string, id = "a") => ({ id, hotkey: "a", score: 1, firstSeen });

test("the quick reading of a time agrees with the general one, on what it refuses too", () => {
  const two = (max: number) =>
    fc.noBias(fc.nat(max)).map((value) => String(value).padStart(2, "0"));
  const fraction = fc.constantFrom("", ".5", ".000001", ".123456", ".1234567", ".");
  const zone = fc.constantFrom("Z", "+00:00", "-02:30", "");
  const text = fc
    .tuple(two(99), two(13), two(32), two(24), two(60), two(60), fraction, zone)
    .map(([y, m, d, h, min, s, f, z]) => `20${y}-${m}-${d}T${h}:${min}:${s}${f}${z}`);
  fc.assert(
    fc.property(text, (time) => {
      const expected = tryParseTime(time);
      if (expected === undefined) expect(() => firstSeenTimeOf(seenAt(time))).toThrow("firstSeen");
      else expect(firstSeenTimeOf(seenAt(time))).toBe(expected);
    }),
    { numRuns: 3000 },
  );
});

test("the order is that of a plain sort, however the times cluster", () => {
  const time = fc.oneof(fc.nat(5), fc.integer({ min: -20_000 * DAY, max: 80_000 * DAY }));
  fc.assert(
    fc.property(fc.array(time, { maxLength: 30 }), (times) => {
      const entries = times.map((each, index) => seenAt(formatTime(each), String(100 - index)));
      const expected = entries.toSorted(
        (a, b) => parseTime(a.firstSeen) - parseTime(b.firstSeen) || compareText(a.id, b.id),
      );
      expect(inOrderOfArrival(entries)).toEqual(expected);
    }),
  );
});
