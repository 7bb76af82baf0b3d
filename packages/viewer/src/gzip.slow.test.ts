import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { unzipped } from "./gzip.js";

test("a small file that unzips past the limit is refused", async () => {
  const bomb = Buffer.concat(Array(17).fill(gzipSync(Buffer.alloc(16 << 20))));
  await expect(unzipped(bomb, "big.gz")).rejects.toThrow("big.gz holds more than the limit");
});
