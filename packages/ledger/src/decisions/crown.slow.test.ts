import { expect, test } from "vitest";
import { FLOOR, violations } from "../../test/crown-model.js";
import { playHistory } from "../../test/random-history.js";

const { CROWN_EVENTS = "15000", CROWN_UIDS = "32", FC_SEED = "crown" } = process.env;
const subnet = { seed: FC_SEED, uids: Number(CROWN_UIDS) };

test(
  "random events break none of the promises of king-of-the-hill@2",
  { timeout: 3_600_000 },
  () => {
    const incentive = { mechanism: "king-of-the-hill@2", params: { floor: FLOOR } };
    const tally = playHistory({ ...subnet, events: Number(CROWN_EVENTS), incentive });
    console.log(JSON.stringify(tally));
    expect(tally.violations).toEqual({});
    expect(Object.keys(tally.events)).toHaveLength(11);
  },
);

test("the same model finds the common traps of the published rule", () => {
  const incentive = { mechanism: "king-of-the-hill" };
  const tally = playHistory({ ...subnet, events: 3000, incentive });
  expect(Object.keys(tally.violations)).toEqual(
    expect.arrayContaining([
      "the crown moved with no band beaten",
      "a band was too wide",
      "the shares are wrong",
    ]),
  );
});

// Too rare for a short random history to meet.
test("the model notices a champion who improved and lost the crown", () => {
  const [ada, bo] = [{ hotkey: "ada" }, { hotkey: "bo" }];
  const standing = [
    { id: "old", miner: ada, order: 0, score: 0.5, error: 0 },
    { id: "better", miner: ada, order: 1, score: 0.6, error: 0 },
    { id: "rival", miner: bo, order: 2, score: 0.61, error: 0 },
  ];
  expect(
    violations(standing, "old", { champion: "rival", weights: { bo: 0.9, ada: 0.1 } }),
  ).toEqual(["a champion who improved lost the crown"]);
});
