import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SOURCES } from "../../../packages/similarity/test/frozen.js";
import { resultHashes } from "./corpus.js";

// Made by commit 1111662. A change that moves one of these needs a new version, not a new hash.
const { versions, hashes } = JSON.parse(
  readFileSync(new URL("fixtures/release-1.json", import.meta.url), "utf8"),
);

test("the versions of release 1 give the hashes that they gave then", () => {
  expect(resultHashes(Object.values(SOURCES), versions)).toEqual(hashes);
});
