import { sum } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import { expect, test } from "vitest";
import { randomSubnet } from "../../test/random-subnet.js";
import { summariseLedger } from "../summary.js";
import { readLedger } from "./replay.js";

const SEEDS = Array.from({ length: 10 }, (_, index) => `subnet ${index}`);
const STEPS = 45;

/** The lies that nobody has voided, and that their signer has not contradicted. */
function standingLies({ toy, lies }) {
  const runOf = ({ round, submission, stage, validator }) =>
    [round, submission, stage, validator].join();
  return [...groupBy([...toy.state.scores.values()], runOf).values()]
    .filter(([score, second]) => !second && lies.has(score.id) && score.voided === undefined)
    .map(([{ id }]) => id);
}

async function closeRound(toy) {
  expect(await toy.round()).toMatchObject({ status: "closed" });
}

test.each(SEEDS)("whatever its parties do, %s ends up paying for true scores", async (seed) => {
  const subnet = await randomSubnet(seed, STEPS, 1 + (SEEDS.indexOf(seed) % 2));
  const { toy, entries } = subnet;
  await closeRound(toy);

  const lies = standingLies(subnet);
  const { verdict, problems } = await toy.audit();
  expect(problems.map(({ scoreId }) => scoreId).sort()).toEqual(lies.toSorted());
  expect(verdict).toBe(lies.length > 0 ? "failed" : "verified");

  // One round to find that a quorum is lost, one to score again, and one for an upgrade after that.
  for (const score of lies) await toy.amend({ action: "void", score });
  for (let round = 0; round < 3; round++) await closeRound(toy);
  if (lies.length > 0) expect((await toy.audit()).verdict).toBe("verified");

  const summary = summariseLedger(toy.state);
  const replayed = readLedger(await toy.store.readLedger(), { trustSignatures: ["score"] });
  expect(summariseLedger(replayed)).toEqual(summary);
  expect(replayed.rounds.at(-1).closed.record.weights).toEqual(summary.weighing.weights);
  expect(summary.pendingPolicyHash).toBeUndefined();
  expect(summary.submissions.filter(({ reason }) => reason === "pending")).toEqual([]);

  const paid = summary.submissions.filter(({ weight }) => weight > 0);
  const { version } = toy.state.policies.at(-1).stages[0].terms;
  expect(sum(paid.map(({ weight }) => weight))).toBeCloseTo(Math.min(paid.length, 1));
  for (const { id, score, hotkey } of paid) {
    expect(score).toBeCloseTo(entries.get(id).skills[version - 1], 2);
    expect(toy.state.bans.has(hotkey)).toBe(false);
  }
  const unpardoned = paid.filter(({ id }) => !toy.state.submissions.get(id).reinstated);
  for (const alike of groupBy(unpardoned, ({ id }) => entries.get(id).author).values()) {
    expect(new Set(alike.map(({ hotkey }) => hotkey)).size).toBe(1);
  }
});
