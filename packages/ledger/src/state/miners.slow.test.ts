import { expect, test } from "vitest";
import { chainSubnet } from "../../../validator/test/chain-subnet.js";
import { key, program } from "../../../validator/test/toy-subnet.js";
import { correctedWeight } from "../decisions/corrections.js";
import { weighLedger } from "../decisions/weights.js";

const OWN_WORK = { originality: { ownWorkThreshold: null } };
const update = (author, miner = author) => ({
  miner,
  code: `${program(author)}\n${program("more", 3)}`,
});
const ban = (subnet, name, action = "ban") => subnet.amend({ action, miner: key(name).address });

async function withEntries(scores, settings = OWN_WORK) {
  const subnet = await chainSubnet(settings);
  for (const [name, score] of Object.entries(scores)) await subnet.enter(name, score);
  await subnet.round();
  return subnet;
}

test("an unpaid former champion that loses its uid, or is banned, moves no crown", async () => {
  const subnet = await withEntries({ A: 0.6, B: 0.62, t1: 0.61, t2: 0.611, t3: 0.612, C: 0.645 });
  await ban(subnet, "A");
  expect(subnet.champion()).toBe("C");
  await ban(subnet, "A", "unban");
  subnet.replace("A", "newcomer");
  await subnet.round();
  expect(subnet.each("reason")).toMatchObject({ A: "unregistered", C: "champion" });
  expect(weighLedger(subnet.state).weighing.challenges[0]).toMatchObject({ won: true });
});

test("a champion who is absent for the round of an upgrade is scored when it returns", async () => {
  const subnet = await withEntries({ A: 0.9, B: 0.5 });
  await subnet.adopt({ params: { version: 2 } });
  subnet.replace("A", "other");
  await subnet.round();
  expect(subnet.each("reason")).toEqual({ A: "pending", B: "champion" });
  subnet.replace("other", "A");
  await subnet.round();
  expect([subnet.champion(), await subnet.verdict()]).toEqual(["A", "verified"]);
});

test.each([
  ["coldkey", "A", "new-cold"],
  ["hotkey", "A2", "A-cold"],
])("a miner who swaps its %s keeps its crown, its work and its ban", async (_, hot, cold) => {
  const subnet = await withEntries({ A: 0.6, B: 0.61 });
  subnet.replace("A", hot, cold);
  await subnet.enter("update", 0.615, update("A", hot));
  await subnet.round();
  expect(subnet.each("reason")).toEqual({ A: "superseded", B: "tail", update: "champion" });
  expect(weighLedger(subnet.state).weighing.weights[key(hot).address]).toBeCloseTo(0.9);
  expect(correctedWeight(subnet.state, 1, key("A").address).corrected).toBeCloseTo(0.9);

  await ban(subnet, hot === "A" ? "A-cold" : "A");
  await subnet.round();
  expect(subnet.each("reason")).toMatchObject({ B: "champion", update: "banned" });
  expect(await subnet.verdict()).toBe("verified");
});

test("the block of registration tells two swaps at once from a recycled uid", async () => {
  const subnet = await chainSubnet();
  subnet.neurons.push(
    { hot: "A", cold: "a", registeredAt: 5 },
    { hot: "B", cold: "b", registeredAt: 6 },
  );
  await subnet.enter("A", 0.8);
  await subnet.enter("B", 0.5);
  await subnet.round();
  subnet.replace("A", "A2", "a2", 5);
  subnet.replace("B", "B2", "b", 1400);
  await subnet.round();
  expect(subnet.each("reason")).toEqual({ A: "champion", B: "unregistered" });
  expect(subnet.each("hotkey").A).toBe(key("A2").address);
});

test("a banned miner cannot pass its ban to a rival by handing over a hotkey", async () => {
  const subnet = await withEntries({ A: 0.8, cheat: 0.5 });
  await ban(subnet, "cheat-cold");
  subnet.replace("cheat", "cheat", "A-cold");
  await subnet.round();
  expect(subnet.each("reason")).toEqual({ A: "champion", cheat: "banned" });
});

test.each([true, false])(
  "a reinstated author's update is no copy (thief banned: %s)",
  async (banned) => {
    const subnet = await chainSubnet(OWN_WORK);
    await subnet.enter("thief", 0.6, { code: program("author") });
    const submission = await subnet.enter("author", 0.6);
    await subnet.round();
    if (banned) await ban(subnet, "thief");
    await subnet.amend({ action: "reinstate", submission });
    await subnet.round();
    await subnet.enter("update", 0.8, update("author"));
    await subnet.round();
    expect([subnet.champion(), await subnet.verdict()]).toEqual(["update", "verified"]);
  },
);

test("a reinstatement is no licence to take the other's later work", async () => {
  const subnet = await withEntries({ A: 0.6 });
  const submission = await subnet.enter("partner", 0.6, { code: program("A") });
  await subnet.round();
  await subnet.amend({ action: "reinstate", submission });
  const code = `${program("A")}\n${program("improvement", 8)}`;
  await subnet.enter("improved", 0.7, { miner: "A", code });
  await subnet.enter("taken", 0.9, { miner: "partner", code });
  await subnet.round();
  expect(subnet.each("reason")).toMatchObject({ improved: "champion", taken: "copy" });
});

test("a bettered entry is not weighed again until the better one loses its scores", async () => {
  const subnet = await withEntries({ A: 0.6 });
  const id = await subnet.enter("better", 0.8, { miner: "A" });
  await subnet.round();
  expect(weighLedger(subnet.state).entries.map((entry) => entry.id)).toEqual([id]);
  for (const { score } of subnet.each("runs").better)
    await subnet.amend({ action: "void", score: score.id });
  expect(subnet.champion()).toBe("A");
});

test("a ledger moves on to round rules 2 with its champion, and cannot go back", async () => {
  const subnet = await withEntries({ A: 0.6, B: 0.62, C: 0.645 }, { roundRules: 1 });
  await subnet.adopt({ roundRules: 2 });
  subnet.replace("A", "newcomer");
  await subnet.enter("copy", 0.9, { code: program("C") });
  await subnet.round();
  expect(subnet.each("reason")).toMatchObject({ C: "champion", copy: "copy" });
  expect(await subnet.verdict()).toBe("verified");
  await expect(subnet.adopt({ roundRules: 1 })).rejects.toThrow("round rules are older");
});
