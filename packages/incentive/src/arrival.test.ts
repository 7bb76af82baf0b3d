import { formatTime, parseTime } from "@tallyproof/core";
import { compareText, DAY } from "@tallyproof/core/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inOrderOfArrival } from "./arrival.js";

const seenAt = (firstSeen: string, id = "a") => ({ id, hotkey: "a", score: 1, firstSeen });

test("a time that cannot be read names its entry", () => {
  expect(() => inOrderOfArrival([seenAt("2026-02-30T00:00:00Z")])).toThrow("firstSeen of entry a");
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
