import { formatTime, parseTime, randomStream, round6, sha256 } from "@tallyproof/core";
import { DAY } from "@tallyproof/core/internal";
import { type Entry, kingOfTheHill2 } from "@tallyproof/incentive";
import type { Benchmark } from "../benchmark.js";

const COUNT = 10_000;

/** Each from its own miner and in no order, with ids and hotkeys of their real lengths. */
function generatedEntries(): Entry[] {
  const random = randomStream("bench", "koth");
  const start = parseTime("2026-07-01T00:00:00Z");
  return Array.from({ length: COUNT }, (_, index) => ({
    id: sha256(`id ${index}`).slice(0, 36),
    hotkey: sha256(`hotkey ${index}`).slice(0, 48),
    score: round6(0.2 + 0.7 * random.next()),
    error: round6(0.01 + 0.02 * random.next()),
    cases: 114,
    firstSeen: formatTime(start + random.int(0, 60 * DAY)),
  }));
}

export default [
  {
    name: "koth-10k",
    prepare() {
      const text = JSON.stringify(generatedEntries());
      const entries = JSON.parse(text) as Entry[];
      return {
        run: () => kingOfTheHill2().weigh(entries),
        baseline: (): unknown => JSON.parse(text),
      };
    },
  },
] satisfies Benchmark[];
