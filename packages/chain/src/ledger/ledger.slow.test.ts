import { commitmentText, weighLedger } from "@tallyproof/ledger";
import { admit, exportedChain, signTicket } from "@tallyproof/validator";
import { expect, test } from "vitest";
import { program, toySubnet } from "../../../validator/test/toy-subnet.js";
import { at, folderAudit, key, subnet } from "../../test/subnet.js";
import * as onChain from "../index.js";

const netuid = 7;
const settings = { CommitRevealWeightsEnabled: false, WeightsSetRateLimit: 0n };

/** The toy subnet, kept on a stand-in node. */
async function live(policy = {}) {
  const { node, standIn } = await subnet({ settings });
  const toy = await toySubnet({ clock: () => standIn.world().time, seedBlockDelay: 1, ...policy });
  const chain = onChain.nodeChain(node);
  return {
    ...{ node, standIn, toy, chain },
    async close(changes = {}) {
      while ((await toy.round(undefined, { chain: { ...chain, ...changes } })).status !== "closed");
    },
    anchor: (head = toy.state) => onChain.anchorHead(node, key("owner"), { netuid, ...head }),
    audit: async (options?) => onChain.auditOnChain(node, await folderAudit(toy), options),
    /** A signed submission, to commit and to hand in. */
    async entry(name: string, author = name) {
      const files = [
        { path: "main.js", bytes: Buffer.from(program(author)) },
        { path: "skill", bytes: Buffer.from(`[0.5] ${" ".repeat(name.length)}`) },
      ];
      const ticket = await signTicket(key(name), { subnet: { name: "toy", netuid }, name, files });
      return {
        commit: () =>
          onChain.setCommitment(node, key(name), { netuid, text: commitmentText(ticket.claim) }),
        admit: (changes = {}) =>
          admit(toy.keeper, ticket, files, { chain: { ...chain, ...changes } }),
      };
    },
  };
}
const trusted = ({ report }) => report.trusted.map(({ code }) => code);
const problems = ({ report }) => report.problems.map(({ message }) => message);

test("blocks, uids and history are no longer taken on trust, as far as the node's state goes", async () => {
  const { toy, standIn, close, anchor, audit, node } = await live();
  await anchor();
  await toy.enter("ada", 0.8);
  await close();
  await anchor();
  await onChain.setCommitment(node, key("owner"), { netuid, text: "Something else." });
  await close();
  await anchor();
  expect(trusted(await folderAudit(toy))).toEqual(
    expect.arrayContaining(["history", "block-hashes", "uids"]),
  );
  const whole = await audit();
  expect([whole.report.verdict, whole.anchors]).toEqual([
    "verified",
    { checked: 2, records: toy.state.length },
  ]);
  expect(trusted(whole)).toEqual(["times", "fingerprints", "transcripts"]);
  expect((await audit({ after: whole.cursor })).anchors.checked).toBe(0);

  for (let more = 0; more < 40; more++) standIn.produce();
  standIn.statesKept = 30;
  expect(trusted(await audit())).toEqual([
    "uids",
    "times",
    "fingerprints",
    "transcripts",
    "earlier-anchors",
  ]);
});

test("a made-up seed block and a left-out miner are named", async () => {
  const { toy, chain, close, audit } = await live();
  await toy.enter("ada", 0.8);
  await close({
    snapshot: (state) =>
      chain.snapshot(state).then((it) => ({ ...it, neurons: it.neurons.slice(0, 5) })),
    block: (number) =>
      chain.block(number).then((it) => it && { ...it, hash: `0x${"1".repeat(64)}` }),
  });
  expect(problems(await audit())).toEqual([
    expect.stringContaining("uid 5 had another holder"),
    expect.stringContaining("has the hash"),
  ]);
});

test("an anchor of other or later records fails the ledger, even behind a true one", async () => {
  const { close, anchor, audit, node } = await live();
  await close();
  const asOf = await node.finalised();
  await anchor({ length: 2, head: "a".repeat(64) });
  await anchor({ length: 99, head: "b".repeat(64) });
  await anchor();
  expect(problems(await audit())).toEqual([
    expect.stringContaining("rewritten"),
    expect.stringContaining("ends before it"),
  ]);
  expect(problems(await audit({ asOf }))).toEqual([]);
});

test("a commitment dates a submission, so a copy that is uploaded first is still the copy", async () => {
  const { toy, close, audit, entry } = await live({ onChain: { firstSeen: "commitment" } });
  const [author, thief] = [await entry("ada"), await entry("bo", "ada")];
  await expect(author.admit()).rejects.toMatchObject({ code: "NO_COMMITMENT" });
  const block = await author.commit();
  await thief.commit();
  await thief.admit();
  await author.admit();
  await close();
  expect(toy.each("reason")).toEqual({ ada: "champion", bo: "copy" });
  expect(toy.each("firstSeen").ada).toBe(block.time);
  expect(trusted(await audit())).not.toContain("times");
});

test("a commitment lapses, cannot be made up, and shows an omission", async () => {
  const policy = { onChain: { firstSeen: "commitment" }, deadlineHours: 0.1 };
  const { toy, node, standIn, audit, entry } = await live(policy);
  const [late, friend] = [await entry("ada"), await entry("bo")];
  const committed = await late.commit();
  for (let more = 0; more < 31; more++) standIn.produce();
  await expect(late.admit()).rejects.toThrow("last 0.1 hours");
  const { claim, signature } = await signTicket(key("ada"), {
    subnet: { name: "toy", netuid },
    name: "x",
    files: [],
  });
  await expect(
    toy.keeper.append({ type: "submission", claim, signature, committed }),
  ).rejects.toThrow("hours old");
  expect((await onChain.standingOnChain(node, toy.state)).warnings).toEqual([
    expect.stringContaining("which the ledger lacks"),
  ]);

  await friend.admit({ committed: () => node.finalised() });
  expect(problems(await audit())).toEqual([expect.stringContaining("did not commit to it")]);
});

test("validators that set other weights than the ledger's are shown", async () => {
  const { toy, node, standIn, close } = await live({ onChain: { versionKey: 4 } });
  expect(onChain.weightsToSend(toy.state)).toBeUndefined();
  await toy.enter("ada", 0.8);
  await close();
  await onChain.sendWeights(node, key("v1"), onChain.weightsToSend(toy.state));
  await toy.enter("bo", 0.6);
  await close();
  const { payload } = await onChain.sendWeights(node, key("v2"), onChain.weightsToSend(toy.state));
  expect(payload).toMatchObject({ ...weighLedger(toy.state).payload.payload, version_key: 4 });
  await onChain.sendWeights(node, key("owner"), { netuid, weights: { [at("v3")]: 1 } });
  standIn.swapHotkey(at("ada"), at("ada 2"));
  const { validators } = await onChain.standingOnChain(node, toy.state);
  expect(validators).toMatchObject([
    { hotkey: at("owner"), status: "other", difference: 1 },
    { hotkey: at("v1"), status: "behind", round: 1 },
    { hotkey: at("v2"), status: "same", round: 2 },
    { hotkey: at("v3"), status: "none" },
  ]);
});

test("no round opens on a burn that would be paid, and no practice ledger's weights are sent", async () => {
  const incentive = { mechanism: "king-of-the-hill@2", burn: { hotkey: at("bo"), share: 0.5 } };
  const { toy, node, standIn, close } = await live({ incentive });
  await expect(close()).rejects.toThrow("is not the subnet owner's and would be paid");
  const graph = await onChain.readMetagraph(node, { netuid });
  const exported = exportedChain({ ...graph, blocks: [graph.block] });
  await expect(close(exported)).rejects.toMatchObject({ code: "WRONG_BURN" });
  standIn.change((world) => (world.neurons[5].coldkey = at("owner")));
  await close();
  expect(onChain.weightsToSend(toy.state).weights).toEqual({ [at("bo")]: 1 });

  const practice = await toySubnet();
  await practice.round();
  expect(() => onChain.weightsToSend(practice.state)).toThrow("for practice");
});
