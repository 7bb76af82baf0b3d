import { expect, test } from "vitest";
import { resultHashes } from "./corpus.js";

// A change that moves one of these needs a new version, not a new hash.
test("generator 3, default@2 and king-of-the-hill@2 give the same hashes as ever", () => {
  const { datasets, reports, weights } = resultHashes([], {
    generators: [3],
    mechanisms: ["king-of-the-hill@2"],
    cheats: ["hedge", "shortlist", "split-fields", "call-every-tool", "replay-calls"],
  });
  expect({ datasets, reports, weights }).toMatchInlineSnapshot(`
    {
      "datasets": "3c5c32a7e3afd52957839ff1eb50e397074f86ac6281299d8700b58a8c715f3a",
      "reports": "f70ea19e0078e697d3f7130f06761ae49752dfb864a9fe2689681bbd18b93526",
      "weights": "32bf47ac3dc7ae8e5fd09fd3c1694c3162b248ddb85d757cc35e29f2fe8aa6d0",
    }
  `);
});
