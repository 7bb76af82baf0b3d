import { expect, test } from "vitest";
import { chainSubnet } from "../../../validator/test/chain-subnet.js";
import { ledgerWatcher } from "./watch.js";

test.each([
  [0, []],
  [-300_000, ["late-seal"]],
])("a seal by a clock that is set %d ms off gives the warnings %j", async (skew, expected) => {
  const subnet = await chainSubnet();
  const events = [];
  const watch = ledgerWatcher({ log: (_level, event) => events.push(event) });
  const look = async () =>
    watch({ report: {}, state: subnet.state }, (await subnet.chain.snapshot()).block);
  await subnet.enter("A", 0.5);
  await subnet.keeper.append({ type: "round", round: 1, chain: await subnet.chain.snapshot() });
  subnet.now += 600_000;
  await look();

  subnet.skew = skew;
  await subnet.step();
  await look();
  subnet.skew = 0;
  await subnet.round();
  await look();
  expect([events, await subnet.verdict()]).toEqual([expected, "verified"]);
});
