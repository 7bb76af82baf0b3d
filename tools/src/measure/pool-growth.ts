// Usage: node --expose-gc tools/dist/measure/pool-growth.js
// The memory of an index of 50 KB files, and the processor time of a query, as the pool grows.
// Beyond 1,000 entries the same files are added again, which is the worst case for a query.
import { median } from "@tallyproof/core";
import { createDetector, type Fingerprint, NEWEST_ALGORITHM_VERSION } from "@tallyproof/similarity";
import { installedCode } from "../similarity/installed-code.js";

function megabytesInUse(): number {
  if (!gc) throw new Error("Run node with --expose-gc.");
  // Twice, since the first only marks array buffers for release.
  gc();
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

const detector = createDetector({ algorithmVersion: NEWEST_ALGORITHM_VERSION });
// In a function, so that the sources are gone before memory is measured.
const fingerprintPool = (): Fingerprint[] =>
  installedCode(1000).map((file) => detector.fingerprint([file]));
const prints = fingerprintPool();
const queries = prints.filter((_, place) => place % 20 === 0);
const before = megabytesInUse();
const index = detector.createIndex();
for (const size of [1000, 10_000]) {
  while (index.size < size) for (const print of prints) index.add(String(index.size), print);
  const megabytes = megabytesInUse() - before;
  const times = queries.map((print) => {
    const start = process.cpuUsage();
    index.query(print);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  console.log(
    `${size} entries: ${megabytes.toFixed(0)} MB, ${median(times).toFixed(1)} ms a query`,
  );
}
