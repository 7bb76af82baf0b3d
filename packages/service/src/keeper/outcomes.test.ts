import { practiceChain } from "@tallyproof/validator";
import { expect, test } from "vitest";
import { toySubnet } from "../../../validator/test/toy-subnet.js";
import { outcomeFinder } from "./outcomes.js";

test.each([
  [true, "champion"],
  [false, "pending"],
])(
  "a snapshot from before an upload is no outcome (then registered: %s)",
  async (joins, reason) => {
    const toy = await toySubnet();
    const chain = practiceChain();
    const without = {
      ...chain,
      snapshot: async (state) => ({ ...(await chain.snapshot(state)), neurons: [] }),
    };
    await toy.enter("ada", 0.6);
    const outcome = () => outcomeFinder(toy.state)([...toy.state.submissions.values()][0]);

    await toy.round(undefined, { chain: without });
    expect(outcome()).toBeUndefined();
    await toy.round(undefined, { chain: joins ? chain : without });
    expect(outcome()?.reason).toBe(reason);
  },
);
