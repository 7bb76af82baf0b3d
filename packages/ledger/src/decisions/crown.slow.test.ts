import { expect, test } from "vitest";
import { FLOOR } from "../../test/crown-model.js";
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

test("the same model finds each trap of the published rule", () => {
  const incentive = { mechanism: "king-of-the-hill" };
  const { violations } = playHistory({ ...subnet, events: 3000, incentive });
  expect(Object.keys(violations)).toEqual(
    expect.arrayContaining([
      "the crown moved with no band beaten",
      "a champion who improved lost the crown",
      "a band was too wide",
      "the shares are wrong",
    ]),
  );
});
