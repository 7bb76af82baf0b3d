import { scoreRun } from "@tallyproof/composite";
import { generateDataset, packFormat, publicPack } from "@tallyproof/dataset-generator";
import { simulateRun } from "@tallyproof/study";
import { expect, test } from "vitest";
import second from "../fixtures/second-pack.json" with { type: "json" };
import { packSolver } from "./solver.js";

const packs = [publicPack(), packFormat.validate(second)];

// The parser reads only the text, so this also shows that every key follows from it.
test.each(packs)("$name is parsed when it is known, and not when only the other is", (pack) => {
  const dataset = generateDataset({ seed: "unseen", pack });
  const scoreKnowing = (known: typeof packs) =>
    scoreRun(dataset, simulateRun(dataset, packSolver(known))).composite;
  expect(scoreKnowing(packs)).toBe(1);
  expect(scoreKnowing(packs.filter((other) => other !== pack))).toBeLessThan(0.55);
});
