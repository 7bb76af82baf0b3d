import { expect, test } from "vitest";
import { toySubnet } from "../../../validator/test/toy-subnet.js";
import { STATE_LAYOUT } from "./checkpoint.js";

// If this fails after a release, raise STATE_LAYOUT: a stored state would lack the new field.
test("the shape of a stored state is that of its layout", async () => {
  const toy = await toySubnet();
  await toy.enter("miner", 0.5);
  await toy.round();
  const { state } = toy;
  const [submission] = state.submissions.values();
  const [evaluation] = submission.evaluations;
  const parts = [state, state.rounds[0], submission, evaluation, evaluation.seats.get("final")[0]];
  expect([STATE_LAYOUT, ...parts.map((part) => Object.keys(part).sort().join(" "))])
    .toMatchInlineSnapshot(`
    [
      1,
      "agenda bans crown formerKeys head lastPaid length miners policies regime rounds scores submissions time",
      "chain closed incumbent leaderScore number openedAt policy seal seedBlock staleFingerprints",
      "evaluations findings fingerprint firstSeen formerly hotkey id index missedUpgrade name owner payee reinstated sourceHash subnet",
      "build consensus open round seats stages submission",
      "deadline scores validator",
    ]
  `);
});
