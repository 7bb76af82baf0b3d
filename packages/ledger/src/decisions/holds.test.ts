import { randomStream, sha256 } from "@tallyproof/core";
import { expect, test } from "vitest";
import { chainSubnet } from "../../../validator/test/chain-subnet.js";
import { key, program } from "../../../validator/test/toy-subnet.js";
import { closeRound } from "./closing.js";

const random = randomStream("cipher");
const noise = Buffer.from(Array.from({ length: 9000 }, () => random.int(0, 255)));
const ENCRYPTED = `${program("loader", 2)}\neval(decrypt("${noise.toString("base64")}", "${sha256("key")}"));`;

async function reigning(holds) {
  const subnet = await chainSubnet({ holds });
  await subnet.enter("A", 0.6);
  await subnet.round();
  return subnet;
}

test.each([
  [{ maxOpaqueShare: 0.5 }, ENCRYPTED, "cannot be read"],
  [{ maxOpaqueBytes: 4096 }, `${program("padding", 400)}\n${ENCRYPTED}`, "cannot be read"],
  [{ minOwnTokens: 60 }, "start();", "tokens of code of its own"],
])(
  "under %o a hidden entry waits for a ruling, even once the champion is gone",
  async (holds, code, why) => {
    const subnet = await reigning(holds);
    const submission = await subnet.enter("hidden", 0.9, { code });
    await subnet.round();
    await subnet.amend({ action: "ban", miner: key("A").address });
    await subnet.round(1000);
    expect(subnet.each("reason").hidden).toBe("held");
    expect(subnet.each("message").hidden).toContain(why);

    await subnet.amend({ action: "reject", submission });
    expect(subnet.each("reason").hidden).toBe("rejected");
    await subnet.amend({ action: "release", submission });
    await subnet.round();
    expect([subnet.champion(), await subnet.verdict()]).toEqual(["hidden", "verified"]);
  },
);

test.each([
  [undefined, "B"],
  ["release", "B"],
  ["reject", "A"],
])("a would-be champion waits, and after the ruling %s the crown is %s's", async (action, last) => {
  const subnet = await reigning({ championReviewHours: 24 });
  const submission = await subnet.enter("B", 0.8);
  await subnet.enter("tail", 0.5);
  await subnet.round();
  await subnet.round(20);
  expect(subnet.each("reason")).toEqual({ A: "champion", B: "held", tail: "tail" });
  if (action) await subnet.amend({ action, submission });
  await subnet.round(action === "release" ? 1 : 5);
  expect([subnet.champion(), await subnet.verdict()]).toEqual([last, "verified"]);
});

test("a champion's own update is reviewed while its old entry reigns", async () => {
  const subnet = await reigning({ championReviewHours: 2 });
  await subnet.enter("update", 0.61, { miner: "A" });
  await subnet.round();
  expect(subnet.each("reason")).toEqual({ A: "champion", update: "held" });
  await subnet.round(3);
  expect(subnet.champion()).toBe("update");
});

test("a keeper can neither skip a hold nor make one up", async () => {
  const subnet = await reigning({ championReviewHours: 24 });
  const { keeper, state } = subnet;
  const [incumbent] = state.submissions.keys();
  await subnet.enter("B", 0.8);
  const { append } = keeper;
  const inPlaceOfHold = (forge) => {
    keeper.append = (body, time) => append(body.type === "hold" ? forge(body) : body, time);
    return subnet.round();
  };
  await expect(inPlaceOfHold(() => closeRound(state, state.rounds[1]).body)).rejects.toThrow(
    'be "hold"',
  );
  await expect(inPlaceOfHold((hold) => ({ ...hold, submission: incumbent }))).rejects.toThrow(
    "its submission",
  );
  await expect(subnet.amend({ action: "reject", submission: incumbent })).rejects.toThrow(
    "was held",
  );
});

test.each([
  [{ championReviewHours: 24 }, undefined],
  [{ maxOpaqueShare: 0.5 }, ENCRYPTED],
])("under %o a keeper that stops just before a hold gets nobody paid", async (holds, code) => {
  const subnet = await reigning(holds);
  await subnet.enter("B", 0.8, { code });
  const { append } = subnet.keeper;
  subnet.keeper.append = (body, time) =>
    body.type === "hold" ? Promise.reject(new Error("Stopped.")) : append(body, time);
  await expect(subnet.round()).rejects.toThrow("Stopped.");
  expect(subnet.each("reason")).toEqual({ A: "champion", B: "pending" });
});

test("an unban between rounds crowns nobody before the review", async () => {
  const subnet = await reigning({ championReviewHours: 24 });
  await subnet.enter("B", 0.8);
  await subnet.amend({ action: "ban", miner: key("A").address });
  await subnet.round();
  await subnet.enter("C", 0.5);
  await subnet.amend({ action: "ban", miner: key("B").address });
  await subnet.round();
  await subnet.amend({ action: "unban", miner: key("B").address });
  expect(subnet.champion()).toBe("C");
  expect(subnet.each("message").B).toContain("The next round decides");
});

test("a policy whose holds could never apply is refused", async () => {
  const first = { holds: { minOwnTokens: 60 }, originality: { algorithmVersion: 1 } };
  await expect(chainSubnet(first)).rejects.toThrow("similarity algorithm 2");
  await expect(chainSubnet({ roundRules: 1, holds: {} })).rejects.toThrow("roundRules 2");
});
