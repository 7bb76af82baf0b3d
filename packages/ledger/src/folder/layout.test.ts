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
  expect([
    STATE_LAYOUT,
    ...parts.map((part) => Object.keys(part).sort().join(" ")),
  ]).toMatchInlineSnapshot();
});
