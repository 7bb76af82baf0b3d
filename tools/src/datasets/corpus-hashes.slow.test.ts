import { readFileSync } from "node:fs";
import * as composite from "@tallyproof/composite";
import * as generator from "@tallyproof/dataset-generator";
import * as study from "@tallyproof/study";
import { expect, test } from "vitest";
import { corpusHashes, reportHashes, seedHashes } from "./corpus-hashes.js";

// The first release made these hashes. Scores are recomputed from seeds, so if one fails, undo the
// change and make it in a new version. Never write the file again.
const pinned = JSON.parse(readFileSync(new URL("corpus-hashes.json", import.meta.url), "utf8"));
const api = { ...generator, ...composite, ...study };

test.each([1, 2])("each part of generator version %i is as it was released", (version) => {
  expect(corpusHashes(api, version)).toEqual(pinned.corpus[version]);
});

test.each([1, 2])("simulated runs of version %i get the same default@1 reports", (version) => {
  // A later release may know more cheats.
  expect(reportHashes(api, version)).toMatchObject(pinned.reports[version]);
});

test("derived seeds are as they were released", () => {
  expect(seedHashes(api)).toEqual(pinned.seeds);
});
