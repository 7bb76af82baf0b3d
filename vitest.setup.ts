import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

// Property tests give the same result on every run. Set FC_SEED to explore other inputs.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 118) });

// No test reads or writes the cache of ledgers that belongs to whoever runs it.
const cache = join(tmpdir(), `tallyproof-cache-${randomUUID()}`);
process.env.TALLYPROOF_CACHE = cache;
afterAll(() => {
  rmSync(cache, { recursive: true, force: true });
});
