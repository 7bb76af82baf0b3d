import { decodeText, sha256, type SourceFile } from "@tallyproof/core";
import { createDetector, NEWEST_ALGORITHM_VERSION } from "@tallyproof/similarity";
import stringSimilarity from "string-similarity";
import { type Dolos, loadDolos } from "../../similarity/dolos.js";
import { FILE_BYTES, installedCode } from "../../similarity/installed-code.js";
import type { Benchmark, Contest } from "../benchmark.js";

const MEGABYTE = 1_000_000;
const POOL_SIZE = 1000;
const POOL_PARTS = 25;
/** Dolos needs over a gigabyte and a minute for the whole pool. */
const DOLOS_FILES = 20;

const detector = createDetector({ algorithmVersion: NEWEST_ALGORITHM_VERSION });
const textOf = ({ bytes }: SourceFile): string => decodeText(bytes, { lossy: true });

function fingerprinting(): Contest {
  const files = installedCode((10 * MEGABYTE) / FILE_BYTES);
  return {
    run: () => files.map((file) => detector.fingerprint([file])),
    baseline: () => files.map(({ bytes }) => sha256(bytes)),
    figures: (ms) => ({ megabytesPerSecond: 10_000 / ms }),
  };
}

/**
 * A new file against a pool that is already indexed. The time includes fingerprinting that file,
 * since each baseline starts from its text too.
 */
function poolQuery(against: "letter pairs" | "no index"): Contest {
  const pool = installedCode(POOL_SIZE + 1);
  const newcomer = pool.splice(POOL_SIZE / 2, 1);
  const prints = pool.map((file) => detector.fingerprint([file]));
  const index = detector.createIndex();
  for (const [id, print] of prints.entries()) index.add(String(id), print);
  const run = (): unknown => index.query(detector.fingerprint(newcomer));
  if (against === "no index") {
    const baseline = (): unknown => {
      const print = detector.fingerprint(newcomer);
      return prints.map((member) => detector.compare(print, member));
    };
    return { run, baseline };
  }
  const [text = "", ...texts] = [...newcomer, ...pool].map(textOf);
  let turn = 0;
  const baseline = (): unknown => {
    const part = turn++ % POOL_PARTS;
    const members = texts.filter((_, place) => place % POOL_PARTS === part);
    return stringSimilarity.findBestMatch(text, members);
  };
  return { run, baseline, baselineParts: POOL_PARTS };
}

/** Both go from source to a score for every pair. */
function allPairs(dolos: Dolos): Contest {
  const files = installedCode(DOLOS_FILES);
  const texts = files.map(textOf);
  const run = (): unknown => {
    const prints = files.map((file) => detector.fingerprint([file]));
    return prints.flatMap((a, place) => prints.slice(0, place).map((b) => detector.compare(a, b)));
  };
  return { run, baseline: () => dolos.scoreAllPairs(texts) };
}

const dolos = process.env.DOLOS ? await loadDolos(process.env.DOLOS) : undefined;

export default [
  { name: "fingerprint", prepare: fingerprinting },
  { name: "pool-query", prepare: () => poolQuery("letter pairs") },
  { name: "pool-index", prepare: () => poolQuery("no index") },
  ...(dolos ? [{ name: "dolos-pairs", prepare: () => allPairs(dolos) }] : []),
] satisfies Benchmark[];
