import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { amendmentMessage } from "@tallyproof/ledger";
import { draftPolicy, memoryStore } from "@tallyproof/validator";
import { expect, test } from "vitest";
import { key, toyChallenge, toySubnet } from "../../../validator/test/toy-subnet.js";
import { filesOf, served, until } from "../../test/served.js";
import { awaitOutcome, checkReceipt, runValidator, sendAmendment } from "../index.js";

const sealed = (word: string) => ({
  assets: { bank: { content: { word }, sealedUntil: "2999-01-01T00:00:00Z" } },
});

test.each(["source", "sealed asset"])(
  "a %s goes to a validator, and to no stranger, miner or replayed request",
  async (kind) => {
    const keeper = await served({}, sealed("MARKER"));
    const { send, signed, toy } = keeper;
    await keeper.submit("ada");
    const [file, secret] =
      kind === "source"
        ? [
            `/v1/sources/${[...toy.state.submissions.values()][0].sourceHash}`,
            filesOf("ada")[0].bytes.toString("base64"),
          ]
        : [`/v1/assets/${toy.state.policies[0].challenge.assets.bank.hash}`, "MARKER"];
    const path = `${file}?ledger=${toy.state.policies[0].hash}`;
    const onShelf = file.slice(3).replace("assets", "objects");
    const honest = await signed("v1", path);
    expect((await send(honest)).text).toContain(secret);

    const asV1 = { "x-bittensor-hotkey": key("v1").address };
    const forged = await signed("stranger", path);
    const attempts = {
      UNSIGNED_REQUEST: [{ path }],
      NOT_A_VALIDATOR: [
        await signed("stranger", path),
        await signed("ada", path),
        await signed("owner", path),
      ],
      BAD_SIGNATURE: [
        { ...forged, headers: { ...forged.headers, ...asV1 } },
        { ...(await signed("v1", `/v1/sources/${"0".repeat(64)}`)), path },
        await signed("v1", path, undefined, { receiver: key("another keeper").address }),
      ],
      // As the keeper of another ledger would pass it on.
      WRONG_LEDGER: [
        await signed("v1", `${file}?ledger=${"0".repeat(64)}`),
        await signed("v1", file),
      ],
      REPLAYED_REQUEST: [honest],
      STALE_REQUEST: [
        await signed("v1", path, undefined, { nonce: `${keeper.clock() + 600_000}000000` }),
      ],
      NOT_FOUND: [onShelf, `/objects/..%2F..%2Fprivate${onShelf}`].map((it) => ({
        path: `${it}.json`,
      })),
    };
    async function expectRefused(request, code) {
      const answer = await send(request);
      expect([answer.code, answer.text.includes(secret)]).toEqual([code, false]);
    }
    for (const [code, requests] of Object.entries(attempts)) {
      for (const request of requests) await expectRefused(request, code);
    }

    const beforeRestart = await signed("v1", path);
    await send(beforeRestart);
    await keeper.restart();
    await expectRefused(beforeRestart, "JUST_STARTED");
    keeper.wait(40);
    await expectRefused(beforeRestart, "STALE_REQUEST");
  },
);

test("a miner follows its upload to the outcome, and its receipt proves an omission", async () => {
  const validators = ["v1", "v2", "v3"].map(key);
  const { submit, service, toy } = await served({ validators, roundMinutes: 0.002 });
  const receipt = await submit("ada");
  expect((await submit("ada")).claim).toEqual(receipt.claim);
  const outcome = await awaitOutcome(service().url, receipt, { pollSeconds: 0.02 });
  expect(outcome).toMatchObject({ reason: "champion", weight: 1 });

  expect(checkReceipt(toy.state, receipt)).toBeUndefined();
  const rewritten = await toySubnet();
  expect(checkReceipt(rewritten.state, receipt).message).toContain("ends before it");
  for (const name of ["a", "b", "c", "d", "e", "f"]) await rewritten.enter(name, 0.5);
  const early = { ...rewritten.state, length: receipt.claim.index };
  expect(checkReceipt(early, receipt).message).toContain("leaves it out");
  const forged = { ...receipt, claim: { ...receipt.claim, index: 1 } };
  expect(() => checkReceipt(toy.state, forged)).toThrow("No keeper of this ledger signed");
});

test("a bad upload is refused with its reason, and leaves nothing behind", async () => {
  const { send, upload, toy, home } = await served({ maxUploadBytes: 5000 });
  const files = filesOf("ada");
  const attempts = {
    TOO_LARGE: await upload("ada", files, { body: Buffer.alloc(5001) }),
    INVALID_ARCHIVE: await upload("ada", files, { body: "no archive" }),
    SOURCE_MISMATCH: await upload("ada", filesOf("bo"), { ticketFor: files }),
    WRONG_MINER: await upload("ada", files, { miner: "bo" }),
    CHANGED_BODY: { ...(await upload("ada", files)), body: "other bytes" },
  };
  for (const [code, request] of Object.entries(attempts)) {
    const answer = await send(request);
    expect([answer.code, answer.status < 500, answer.text.includes(home)]).toEqual([
      code,
      true,
      false,
    ]);
  }
  expect(toy.state.submissions.size).toBe(0);
  expect(readdirSync(join(home, "private"), { recursive: true })).not.toContainEqual(
    expect.stringMatching(/tar|json$/),
  );
});

test("a fee is asked last and once, and each hotkey has its own rate limit", async () => {
  const asked = [];
  const fee = ({ payment }) => (asked.push(payment), payment === "paid" || "Pay 1 TAO first.");
  const { submit, wait } = await served({ fee, uploadsPerHour: 2 });
  await expect(submit("ada")).rejects.toMatchObject({ status: 402, message: "Pay 1 TAO first." });
  await submit("ada", { payment: "paid" });
  await submit("ada");
  const update = { payment: "paid", files: filesOf("ada again") };
  await expect(submit("ada", update)).rejects.toMatchObject({ code: "RATE_LIMITED" });
  await submit("bo", { payment: "paid" });
  wait(3600);
  await submit("ada", update);
  expect(asked).toEqual([undefined, "paid", "paid", "paid"]);
});

test("a hotkey can ask only so often, whether or not it sends a body", async () => {
  const { submit, send, signed, upload, wait } = await served();
  await submit("ada");
  const { path, body } = await upload("ada", filesOf("ada"));
  const ask = async (at) =>
    send(
      await (at % 2
        ? signed("ada", path, body)
        : signed("ada", path.replace("submissions", "admission"))),
    );
  for (let at = 2; at < 30; at++) expect((await ask(at)).status).toBe(200);
  expect([(await ask(0)).code, (await ask(1)).code]).toEqual(["RATE_LIMITED", "RATE_LIMITED"]);
  await submit("bo");
  wait(60);
  expect((await ask(0)).status).toBe(200);
});

test("a fee hook that hangs holds up no other miner, and no stop", async () => {
  const asked = [];
  const fee = ({ payment }) => (asked.push(payment), payment === "paid" || new Promise(() => {}));
  const { submit, service, toy } = await served({ fee });
  const hanging = expect(submit("ada", { patienceSeconds: 0 })).rejects.toThrow("own side failed");
  await until(() => asked.length);
  await submit("bo", { payment: "paid" });
  await Promise.all([service().stop(), hanging]);
  expect([...toy.state.submissions.values()].map(({ name }) => name)).toEqual(["bo"]);
});

test("an amendment whose answer was lost is answered again, and not recorded again", async () => {
  const { send, signed, toy, restart, wait, logged } = await served();
  await until(() => logged.find(({ event }) => event === "round-closed"));
  const amendment = { action: "ban", miner: key("ada").address, reason: "Hard-coded answers." };
  const signature = await key("owner").sign(amendmentMessage(amendment, toy.state.head));
  const body = JSON.stringify({ amendment, signature, objects: [] });
  const ask = async () => (await send(await signed("owner", "/v1/amendments", body))).json;
  const first = await ask();
  await toy.amend({ ...amendment, action: "unban" });
  await restart();
  wait(3);
  expect(await ask()).toEqual({ record: { ...first.record, amendment } });
  expect(toy.state.bans.size).toBe(0);
});

test("a policy that meets an open round publishes nothing, and gets a gap after it", async () => {
  const { submit, service, toy, send, logged } = await served({ roundMinutes: 0 });
  await submit("ada");
  await until(() => toy.duties().length);
  const { subnet, owner, validators } = toy.state.policies[0];
  const settings = { subnet, owner, validators, challenge: toyChallenge };
  const open = await draftPolicy({ ...settings, assets: { bank: { content: { word: "OPEN" } } } });
  const published = async () =>
    (await send({ path: `/objects/${open.assets[0].hash}.json` })).status;
  const adopt = (draft) => sendAmendment(service().url, key("owner"), draft);
  await expect(adopt(open)).rejects.toThrow("send the policy then");
  expect(await published()).toBe(404);

  const round = toy.state.rounds.length;
  await adopt({ action: "abandon", round, reason: "For a new policy." });
  await until(() => logged.find((it) => it.event === "round-closed" && it.round === round));
  await submit("bo");
  expect(toy.state.rounds).toHaveLength(round);
  await adopt(open);
  expect(await published()).toBe(200);
  await until(() => toy.duties().length);
});

test("what has been published cannot be sealed from afar", async () => {
  const { service, toy, logged } = await served(
    {},
    { assets: { bank: { content: { word: "OUT" } } } },
  );
  await until(() => logged.find(({ event }) => event === "round-closed"));
  const { subnet, owner, validators } = toy.state.policies[0];
  const draft = await draftPolicy({
    subnet,
    owner,
    validators,
    challenge: toyChallenge,
    ...sealed("OUT"),
  });
  await expect(sendAmendment(service().url, key("owner"), draft)).rejects.toThrow("new content");
});

test("a viewer that failed to build is tried again a minute later", async () => {
  const pages = [() => Promise.reject(new Error("No room.")), async () => "<p>viewer</p>"];
  const { send, wait, logged } = await served({ viewer: () => pages.shift()() });
  await until(() => logged.find(({ event }) => event === "round-closed"));
  const status = async () => (await send({ path: "/" })).status;
  expect([await status(), await status()]).toEqual([500, 500]);
  wait(60);
  expect(await status()).toBe(200);
});

test("the owner rules from another machine, and nobody else can", async () => {
  const { submit, service } = await served();
  const ban = { action: "ban", miner: key("ada").address, reason: "Hard-coded answers." };
  await expect(sendAmendment(service().url, key("v1"), ban)).rejects.toMatchObject({
    code: "NOT_THE_OWNER",
  });
  expect(await sendAmendment(service().url, key("owner"), ban)).toMatchObject({ amendment: ban });
  await expect(submit("ada")).rejects.toThrow("banned: Hard-coded answers.");
});

test("a validator scores on a sealed asset, which the owner retires and reveals from afar", async () => {
  const challenge = {
    ...toyChallenge,
    plan: () => [{ name: "final", role: "final", validators: 1, seed: "own", terms: {} }],
  };
  const settings = { challenge, validators: ["v1"] };
  const keeper = await served(
    { challenges: [challenge], roundMinutes: 0.002 },
    { ...settings, ...sealed("MARKER") },
  );
  const { toy, send, signed } = keeper;
  const { url } = keeper.service();
  const work = { challenges: [challenge], validator: key("v1"), shelf: memoryStore().private };
  const validator = await runValidator(url, {
    ...work,
    node: "practice",
    port: 0,
    pollSeconds: 0.1,
    log() {},
  });
  const outcome = await awaitOutcome(url, await keeper.submit("ada"), { pollSeconds: 0.1 });
  await validator.stop();
  expect(outcome.reason).toBe("champion");
  const [{ evidenceHash }] = toy.state.scores.values();
  const asset = async (hash) =>
    send(await signed("v1", `/v1/assets/${hash}?ledger=${toy.state.policies[0].hash}`));
  expect((await asset(evidenceHash)).status).toBe(404);

  const { subnet, owner, validators, challenge: declared } = toy.state.policies[0];
  const reveal = { action: "reveal", asset: declared.assets.bank.hash };
  const published = async (hash) => (await send({ path: `/objects/${hash}.json` })).status;
  await expect(sendAmendment(url, key("owner"), reveal)).rejects.toThrow("in use");
  expect(await published(reveal.asset)).toBe(404);

  await keeper.restart({ roundMinutes: 60 });
  await until(() => toy.state.rounds.at(-1).closed);
  keeper.wait(3);
  const draft = await draftPolicy({ subnet, owner, validators, challenge, ...sealed("NEXT") });
  await sendAmendment(keeper.service().url, key("owner"), draft);
  await sendAmendment(keeper.service().url, key("owner"), reveal);
  const next = draft.policy.challenge.assets.bank.hash;
  expect(await Promise.all([reveal.asset, evidenceHash, next].map(published))).toEqual([
    200, 200, 404,
  ]);
  expect((await asset(next)).text).toContain("NEXT");
});

test("it serves the ledger, the viewer, health and metrics on loopback, and no other file", async () => {
  const { send, service, home, logged } = await served({ viewer: async () => "<p>viewer</p>" });
  await until(() => logged.find(({ event }) => event === "round-closed"));
  writeFileSync(join(home, "public/notes.txt"), "mine");
  expect(service().url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const tail = await send({ path: "/ledger.jsonl", headers: { range: "bytes=2-10" } });
  expect([tail.status, tail.text, tail.headers.get("cache-control")]).toEqual([
    206,
    "amendment",
    "no-cache",
  ]);
  expect((await send({ path: "/notes.txt" })).status).toBe(404);
  expect((await send({ path: "/" })).text).toBe("<p>viewer</p>");
  expect((await send({ path: "/health" })).json).toEqual({ healthy: true, tasks: { round: "ok" } });
  expect((await send({ path: "/metrics" })).text).toContain("tallyproof_ledger_records 3");
});

test("a write that fails gives no receipt, and stops the service", async () => {
  const { submit, toy, service, logged } = await served();
  await until(() => logged.find(({ event }) => event === "round-closed"));
  toy.store.appendLine = () => Promise.reject(new Error("The disk is full."));
  const stopped = expect(service().done).rejects.toThrow("The disk is full.");
  await expect(submit("ada", { patienceSeconds: 0 })).rejects.toMatchObject({
    code: "KEEPER_UNREACHABLE",
  });
  await stopped;
});
