import { InfrastructureError, sha256 } from "@tallyproof/core";
import {
  checkScore,
  latestPolicy,
  objectPath,
  readLog,
  unrevealedAssets,
} from "@tallyproof/ledger";
import { scoreJobs } from "@tallyproof/ledger/internal";
import { describe, expect, test } from "vitest";
import { standInUpstream, usualReply } from "../../gateway/test/stand-in-upstream.js";
import { key, resigned, toyChallenge, toySubnet } from "../test/toy-subnet.js";
import { memoryStore, objectsOn, revealAsset } from "./index.js";

/** Its score is the skill times the bank's factor, and its evidence quotes the bank. */
const banked = {
  ...toyChallenge,
  plan: () => [{ name: "final", role: "final", validators: 1, seed: "own", terms: {} }],
  run: async (job) => ({
    skill: Number(job.files[1].bytes.toString().slice(1, -1)),
    ...job.assets,
  }),
  grade: ({ assets }, { skill }) => ({ score: skill * assets.bank.factor }),
};
const DUE = "2026-08-01T00:00:00Z";
const bank = (factor: number, sealedUntil?: string) => ({
  assets: { bank: { content: { factor, question: "MARKER" }, sealedUntil, salt: "ab".repeat(32) } },
});

const resalted = ({ assets }) => ({ assets: { bank: { ...assets.bank, salt: undefined } } });

async function season(settings: object) {
  const store = memoryStore();
  const published: string[] = [];
  const { write } = store.public;
  store.public.write = (name, text) => (published.push(text), write(name, text));
  const toy = await toySubnet({ store, challenge: banked, validators: ["v1"], ...settings });
  await toy.enter("ada", 0.8);
  await toy.round();
  const { hash } = latestPolicy(toy.state).challenge.assets.bank;
  const reveal = (by = "owner") => revealAsset(toy.keeper, key(by), hash);
  const everything = async () => `${published.join()}${await store.readLedger()}`;
  return { toy, store, hash, reveal, everything };
}

async function retired() {
  const first = await season(bank(0.5, DUE));
  await first.toy.adopt(bank(1));
  return first;
}

const codes = (remarks) => remarks.map(({ code }) => code);

describe("an open asset", () => {
  test("reaches the run, the grader and the auditor", async () => {
    const { toy } = await season(bank(0.5));
    expect(toy.each("score")).toEqual({ ada: 0.4 });
    expect(await toy.audit()).toMatchObject({ verdict: "verified", checked: { scores: 1 } });
  });

  test("that was changed in the folder is named, and no validator is blamed", async () => {
    const { toy, store, hash } = await season(bank(0.5));
    await store.public.write(objectPath(hash), "{}");
    const { problems, notChecked } = await toy.audit();
    expect(problems).toMatchObject([{ index: 1, code: "CHANGED_OBJECT" }]);
    expect(codes(notChecked)).toEqual(["RULES_NOT_AT_HAND"]);
  });

  test("is there when the keeper asks how large a run's evidence can be", async () => {
    const canFill = ({ assets }) => assets.bank.factor > 0;
    const { toy } = await season({ ...bank(0.5), challenge: { ...banked, canFill } });
    expect(toy.each("score")).toEqual({ ada: 0.4 });
  });

  test("is not published by a policy that is refused", async () => {
    const { toy, everything } = await season(bank(0.5, DUE));
    const subnet = { name: "other", netuid: 7 };
    await expect(toy.adopt({ ...bank(1), subnet })).rejects.toThrow("subnet.name");
    await toy.enter("bo", 0.9);
    await toy.round([]);
    await expect(toy.adopt(bank(1))).rejects.toThrow("round 2 is open");
    expect(await everything()).not.toContain("MARKER");
  });

  test("that the policy changes has the champion scored again", async () => {
    const { toy } = await season(bank(0.5));
    await toy.adopt(bank(0.25));
    await toy.round();
    expect(toy.each("score")).toEqual({ ada: 0.2 });
  });
});

describe("a sealed asset", () => {
  test("is in no public file, and the audit says sealed even with the private folder", async () => {
    const { toy, store, everything } = await season(bank(0.5, DUE));
    expect(await everything()).not.toContain("MARKER");
    const report = await toy.audit();
    expect(report).toMatchObject({ verdict: "sealed", checked: { scores: 0 }, notChecked: [] });
    expect(report.trusted).toContainEqual(
      expect.objectContaining({ code: "sealed-runs", count: 1 }),
    );
    const own = await toy.audit({ readPrivate: objectsOn(store.private) });
    expect(own).toMatchObject({ verdict: "sealed", checked: { scores: 1 } });
  });

  test("is read once it is revealed, by whoever missed it before", async () => {
    const { toy, store, reveal } = await retired();
    const [job] = scoreJobs(toy.state, readLog(await store.readLedger()).records);
    const sources = { challenges: [banked], readObject: objectsOn(store.public) };
    expect(await checkScore(job, sources)).toMatchObject({ code: "SEALED" });
    await reveal();
    expect(await checkScore(job, sources)).toEqual({ status: "right" });
  });

  test("has a commitment that no guess can be tested against", async () => {
    const unsalted = () =>
      season({ assets: { bank: { content: { factor: 1 }, sealedUntil: DUE } } });
    expect((await unsalted()).hash).not.toBe((await unsalted()).hash);
  });

  test("is revealed by the owner alone, once, and only when it is out of use", async () => {
    const { toy, reveal, everything } = await season(bank(0.5, DUE));
    await expect(reveal()).rejects.toThrow("the asset is in use");
    await toy.adopt({ assets: { bank: { content: { factor: 1 } } } });
    await expect(reveal("v1")).rejects.toThrow("only the owner");
    expect(await everything()).not.toContain("MARKER");
    await reveal();
    expect(await toy.audit()).toMatchObject({ verdict: "verified", checked: { scores: 1 } });
    await expect(reveal()).rejects.toThrow("revealed already");
    await expect(toy.adopt(bank(0.5, DUE))).rejects.toThrow("which has been revealed");
    const { hash, scale, ...policy } = toy.state.policies[0];
    const unaided = toy.amend({ action: "policy", policy, reason: undefined });
    await expect(unaided).rejects.toThrow("which has been revealed");
  });

  test("keeps its content secret while that is in use under another salt", async () => {
    const { toy, reveal, everything } = await season(bank(0.5, DUE));
    await toy.adopt(resalted(bank(0.5, DUE)));
    await expect(reveal()).rejects.toMatchObject({ code: "IN_USE" });
    expect(await everything()).not.toContain("MARKER");
  });

  test("cannot have the content of an open or a revealed one", async () => {
    const { toy, reveal } = await retired();
    await reveal();
    for (const factor of [0.5, 1]) {
      await expect(toy.adopt(resalted(bank(factor, DUE)))).rejects.toThrow("Give it new content");
    }
    await toy.adopt(bank(0.75, DUE));
  });

  test("is not spelt out in a submission's tool calls", async () => {
    const watched = { name: "calls", role: "behaviour", validators: 1, seed: "common", terms: {} };
    const challenge = {
      ...banked,
      plan: () => [...banked.plan(), watched],
      grade({ stage, seed }, { bank: { question } }) {
        const toolCalls = { seed, cases: [{ caseId: "1", calls: [question] }] };
        return { score: 0.5, ...(stage.role === "behaviour" && { toolCalls }) };
      },
    };
    const ledgerOf = async (due) =>
      `${await (await season({ ...bank(1, due), challenge })).store.readLedger()}`;
    expect(await ledgerOf(undefined)).toContain("MARKER");
    expect(await ledgerOf(DUE)).not.toContain("MARKER");
  });

  test.each([(text) => `\uFEFF${text}`, (text) => text.replace("MARKER", "\uD800")])(
    "takes no evidence that would read otherwise once it is stored (%#)",
    async (spoil) => {
      const { toy, reveal } = await season(bank(0.5, DUE));
      await toy.enter("bo", 0.9);
      await toy.round([]);
      const bundle = await toy.share("v1");
      const evidence = spoil(bundle.scores[0].evidence);
      const scores = [{ ...bundle.scores[0], evidence }];
      const evidenceHash = sha256(evidence);
      const [result] = await toy.import(await resigned({ scores }, "v1", () => ({ evidenceHash })));
      await toy.round();
      await toy.adopt(bank(1));
      await reveal();
      expect((await toy.audit()).verdict).toBe("verified");
      expect(result.reason.code).toBe("INVALID_ENCODING");
    },
  );

  test("is not verified after its reveal if the agreement cannot be recomputed", async () => {
    const agreeing = {
      ...banked,
      plan: () => [{ ...banked.plan()[0], seed: "round" }],
      allSolved: () => 0.4,
    };
    const { toy, reveal } = await season({ ...bank(0.5, DUE), challenge: agreeing });
    const challenges = [{ ...agreeing, allSolved: () => JSON.parse("") }];
    expect((await toy.audit({ challenges })).verdict).toBe("sealed");
    await toy.adopt(bank(1));
    await reveal();
    expect((await toy.audit()).verdict).toBe("verified");
    expect((await toy.audit({ challenges })).verdict).toBe("incomplete");
  });

  test("is overdue by the auditor's clock, whatever a later policy promises", async () => {
    const { toy } = await season(bank(0.5, DUE));
    await toy.adopt(bank(0.5, "2027-01-01T00:00:00Z"));
    expect(unrevealedAssets(toy.state)).toMatchObject([{ sealedUntil: DUE }]);
    expect((await toy.audit({ now: DUE })).notes).toEqual([]);
    const late = await toy.audit({ now: "2026-08-01T00:00:01Z" });
    expect([late.verdict, ...codes(late.notes)]).toEqual(["sealed", "REVEAL_OVERDUE"]);
  });

  test("fails the audit if what is revealed does not match", async () => {
    const { toy, store, hash, reveal } = await retired();
    const { index } = await reveal();
    await store.public.write(objectPath(hash), "{}");
    const { verdict, problems } = await toy.audit();
    expect(verdict).toBe("failed");
    expect(problems.at(-1)).toMatchObject({ index, code: "WRONG_REVEAL" });
  });

  test("fails the audit if it is revealed without its evidence", async () => {
    const { toy, store, hash } = await retired();
    const asset = await store.private.read(objectPath(hash));
    await store.public.write(objectPath(hash), Buffer.from(asset).toString());
    await toy.amend({ action: "reveal", asset: hash, reason: undefined });
    expect(codes((await toy.audit()).problems)).toEqual(["WRONG_REVEAL"]);
  });

  test("that a validator lacks is that validator's fault, with the mend", async () => {
    const { toy, store, hash } = await season(bank(0.5, DUE));
    await toy.enter("bo", 0.9);
    await toy.round([]);
    const read = async (name) => (name === objectPath(hash) ? undefined : store.private.read(name));
    const errors: string[] = [];
    const onEvent = ({ error }) => error && errors.push(error.message);
    const { scores } = await toy.share("v1", { shelf: { ...store.private, read }, onEvent });
    expect(scores).toEqual([]);
    expect(errors).toEqual([expect.stringContaining("get that file from the keeper")]);
  });
});

describe("a challenge of one's own", () => {
  const asking = {
    ...banked,
    async run({ startModel }) {
      const { OPENAI_BASE_URL } = (await startModel()).environment();
      const body = JSON.stringify({ messages: [{ role: "user", content: "Own question" }] });
      return (await fetch(`${OPENAI_BASE_URL}/chat/completions`, { method: "POST", body })).status;
    },
    grade: (_run, status) => ({ score: status === 200 ? 0.5 : 0 }),
  };
  const model = { name: "frozen", tools: false, embeddingModel: false, contextTokens: 2048 };

  async function played(reply?: Parameters<typeof standInUpstream>[0]) {
    const upstream = await standInUpstream(reply);
    const toy = await toySubnet({ challenge: asking, validators: ["v1"], model });
    await toy.enter("ada", 0);
    return { toy, upstream, round: toy.round(["v1"], { upstream: { url: upstream.url } }) };
  }

  test("gets the policy's frozen model", async () => {
    const { toy, upstream, round } = await played();
    await round;
    expect(toy.each("score")).toEqual({ ada: 0.5 });
    expect(upstream.requests.at(-1).body.model).toBe("frozen");
  });

  test("gives no score when the model goes down, whatever it made of that", async () => {
    let isDown = false;
    const { toy, round } = await played((body, response) => {
      isDown ||= JSON.stringify(body).includes("Own question");
      return isDown ? void response.writeHead(402).end("{}") : usualReply(body);
    });
    await expect(round).rejects.toThrow(InfrastructureError);
    expect(toy.state.scores.size).toBe(0);
  });
});
