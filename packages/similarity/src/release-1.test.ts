import { readFileSync } from "node:fs";
import * as core from "@tallyproof/core";
import { expect, test } from "vitest";
import { frozenResults } from "../test/frozen.js";
import * as similarity from "./index.js";

// Made by commit 1111662, and never to be made again: ledgers hold fingerprints like these.
const frozen = JSON.parse(
  readFileSync(new URL("../fixtures/release-1.json", import.meta.url), "utf8"),
);
const today = frozenResults(similarity, core);

test.for(Object.keys(frozen))("algorithm 1 gives the %s of release 1", (part) => {
  expect(today[part]).toEqual(frozen[part]);
});
