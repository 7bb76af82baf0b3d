import { decodeText, sha256 } from "@tallyproof/core";
import { createDetector } from "@tallyproof/similarity";
import stringSimilarity from "string-similarity";
import { FILE_BYTES, installedCode } from "../../similarity/installed-code.js";
import type { Benchmark, Contest } from "../benchmark.js";

const MEGABYTE = 1_000_000;

function fingerprinting(): Contest {
  const files = installedCode((10 * MEGABYTE) / FILE_BYTES);
  const detector = createDetector();
  return {
    run: () => files.map((file) => detector.fingerprint([file])),
    baseline: () => files.map(({ bytes }) => sha256(bytes)),
    figures: (ms) => ({ megabytesPerSecond: 10_000 / ms }),
  };
}

/** The time includes fingerprinting the new file, since the baseline starts from text too. */
function poolQuery(): Contest {
  const pool = installedCode(1001);
  const newcomer = pool.splice(500, 1);
  const detector = createDetector();
  const index = detector.createIndex();
  for (const file of pool) index.add(file.path, detector.fingerprint([file]));
  const [text = "", ...texts] = [...newcomer, ...pool].map(({ bytes }) =>
    decodeText(bytes, { lossy: true }),
  );
  return {
    run: () => index.query(detector.fingerprint(newcomer)),
    baseline: () => stringSimilarity.findBestMatch(text, texts),
  };
}

export default [
  { name: "fingerprint", prepare: fingerprinting },
  { name: "pool-query", prepare: poolQuery },
] satisfies Benchmark[];
