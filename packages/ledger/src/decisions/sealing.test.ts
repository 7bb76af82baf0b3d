import { parseTime } from "@tallyproof/core";
import { admit, signTicket } from "@tallyproof/validator";
import { expect, test } from "vitest";
import { chainSubnet, HOUR } from "../../../validator/test/chain-subnet.js";
import { key } from "../../../validator/test/toy-subnet.js";

const YEAR = 365 * 24 * HOUR;
const shifted = (block, by) => ({
  ...block,
  time: new Date(Date.parse(block.time) + by).toISOString(),
});

/** A subnet whose first round is sealed on an export that `change` has spoilt. */
async function sealed(settings, change = (block) => block, age = 0) {
  const subnet = await chainSubnet(settings);
  await subnet.enter("A", 0.6);
  subnet.now += HOUR;
  const { block, neurons } = await subnet.chain.snapshot();
  subnet.now += age;
  await subnet.step({ snapshot: async () => ({ block: change(block), neurons }) });
  return subnet;
}

function expectFirstBlockAfterDueTime({ state, block }) {
  const [{ seal, seedBlock }] = state.rounds;
  const due = seal.time + 60e6;
  expect(parseTime(seedBlock.time)).toBeGreaterThan(due);
  expect(parseTime(block(seedBlock.number - 1).time)).toBeLessThanOrEqual(due);
}

test.each([
  ["blocks take 250 ms", () => sealed({ blockMs: 250 }, undefined, 30_000)],
  ["blocks take ten minutes", () => sealed({ blockMs: 600_000 }, undefined, HOUR)],
  ["the export is dated too early", () => sealed({}, (block) => shifted(block, -20 * HOUR))],
  ["the export is dated too late", () => sealed({}, (block) => shifted(block, HOUR), HOUR)],
])("when %s, the first block after the due time gives the seeds", async (_, seal) => {
  // The keeper cannot choose by when it looks, and so by which blocks it shows.
  const seeds = new Set();
  for (const hours of [2, 30]) {
    const subnet = await seal();
    expect(await subnet.round(hours)).toMatchObject({ round: 1, status: "closed" });
    expectFirstBlockAfterDueTime(subnet);
    expect(subnet.state.rounds[0].seal.search.shown).toBeLessThan(12);
    expect(await subnet.verdict()).toBe("verified");
    seeds.add(subnet.state.rounds[0].seedBlock.number);
  }
  expect(seeds.size).toBe(1);
});

test("a keeper who dislikes a good seed block cannot seal again", async () => {
  const subnet = await sealed();
  const { keeper, block, state } = subnet;
  const { seedBlock, time } = state.rounds[0].seal;
  for (const number of [seedBlock - 1, seedBlock, seedBlock + 1000]) {
    const reseal = keeper.append({ type: "reseal", block: block(number) }, time + 864e8);
    await expect(reseal).rejects.toThrow("does not show that the seal is wrong");
  }
  subnet.skew = YEAR;
  await subnet.enter("B", 0.5);
  const back = keeper.append({ type: "clock", block: block(seedBlock - 10) }, time - 1);
  await expect(back).rejects.toThrow("cannot go back");
});

test("a keeper cannot use an overdue seed block in place of the one that stands in", async () => {
  const { keeper, block, state } = await sealed({}, (it) => shifted(it, -20 * HOUR));
  const seed = keeper.append({ type: "seed", block: block(state.rounds[0].seal.seedBlock) });
  await expect(seed).rejects.toThrow('should be "reseal"');
});

test.each([YEAR, -HOUR])("a clock that is off by %d ms opens no round", async (skew) => {
  const subnet = await chainSubnet();
  subnet.skew = skew;
  await expect(subnet.round(2)).rejects.toMatchObject({ code: "IMPLAUSIBLE_TIME" });
  subnet.skew = 0;
  expect(await subnet.round()).toMatchObject({ round: 1, status: "closed" });
});

test("a clock that was a year ahead for one submission is set back, in order", async () => {
  const subnet = await chainSubnet();
  await subnet.enter("A", 0.5);
  await subnet.round();
  subnet.skew = YEAR;
  await subnet.enter("B", 0.9);
  subnet.skew = 0;
  await subnet.enter("C", 0.91);
  expect(await subnet.round()).toMatchObject({ round: 2, status: "closed" });
  expect([subnet.champion(), await subnet.verdict()]).toEqual(["B", "verified"]);
  expect(Date.parse(subnet.each("firstSeen").C)).toBeLessThan(subnet.now);
});

test("setting the clock back leaves submissions in the order of their commitments", async () => {
  const subnet = await chainSubnet({ onChain: { firstSeen: "commitment" } });
  subnet.now += 2 * HOUR;
  for (const [name, number] of [
    ["late", 1500],
    ["early", 1400],
  ]) {
    const files = [{ path: "main.js", bytes: Buffer.from(name) }];
    const ticket = await signTicket(key(name), { subnet: { name: "toy", netuid: 7 }, name, files });
    const chain = { committed: async () => subnet.block(number) };
    await admit(subnet.keeper, ticket, files, { chain });
  }
  const firstSeen = () => [...subnet.state.submissions.values()].map((it) => it.firstSeen);
  const [before, block] = [firstSeen(), subnet.block(1100)];
  await subnet.keeper.append({ type: "clock", block }, parseTime(block.time));
  expect(firstSeen()).toEqual(before);
});

test("builds that end days after the opening are sealed on a newer block", async () => {
  const subnet = await chainSubnet();
  await subnet.enter("A", 0.5);
  const chain = await subnet.chain.snapshot();
  await subnet.keeper.append({ type: "round", round: 1, chain });
  subnet.now += 72 * HOUR;
  await expect(subnet.step({ snapshot: async () => chain })).rejects.toThrow("over a day before");
  expect(await subnet.round()).toMatchObject({ round: 1, status: "closed" });
  expect(await subnet.verdict()).toBe("verified");
});

test.each([1, 2])(
  "the owner can abandon a round of rules %d, and the next scores",
  async (roundRules) => {
    const subnet = await sealed({ roundRules }, (block) => shifted(block, -20 * HOUR));
    await expect(subnet.amend({ action: "abandon", round: 1 }, "v1")).rejects.toThrow("signature");
    await subnet.amend({ action: "abandon", round: 1 });
    expect(await subnet.step()).toMatchObject({ round: 1, status: "closed" });
    expect(subnet.each("message").A).toContain("abandoned");
    await subnet.round();
    expect([subnet.champion(), await subnet.verdict()]).toEqual(["A", "verified"]);
  },
);
