import { formatTime, InfrastructureError, InputError } from "@tallyproof/core";
import { blockSeed } from "@tallyproof/dataset-generator";
import { buildKit } from "@tallyproof/similarity";
import { expect, test } from "vitest";
import { key, program, toyChallenge, toySubnet } from "../test/toy-subnet.js";
import { exportedChain } from "./chain.js";

test("a round gives each submission its due, and verifies", async () => {
  const toy = await toySubnet();
  await toy.enter("champion", 0.6);
  await toy.enter("in-band", 0.62);
  await toy.enter("copy", 0.9, { code: program("champion").replaceAll("x", "z") });
  await toy.enter("weak", 0.1);
  await toy.enter("broken", 0.9, { extra: ["broken"] });

  expect(await toy.round()).toEqual({ round: 1, status: "closed" });
  expect(toy.each("reason")).toEqual({
    champion: "champion",
    "in-band": "tail",
    copy: "copy",
    weak: "screened-out",
    broken: "build-failed",
  });
  expect(toy.each("message")["in-band"]).toContain("is inside the band");
  expect(toy.each("runs").copy).toEqual([]);
  // 0.1 / 0.9 × 65535, after the owner's uid and the three validators'.
  expect(toy.state.rounds[0].closed.record.payload).toEqual({
    netuid: 7,
    uids: [4, 5],
    weights: [65535, 7282],
  });
  expect((await toy.audit()).verdict).toBe("verified");
});

test("the champion is still paid in a round with no submissions", async () => {
  const toy = await toySubnet();
  await toy.enter("only", 0.6);
  await toy.round();
  await toy.round([]);
  expect(toy.state.rounds[1].closed.record.weights).toEqual({ [key("only").address]: 1 });
});

test("a round with nobody to pay closes with no payload", async () => {
  const toy = await toySubnet();
  await toy.round();
  expect(toy.state.rounds[0].closed.record).toMatchObject({ champion: null, payload: null });
});

test("an original that still waits for its score is in the pool of the next day's copy", async () => {
  const toy = await toySubnet();
  await toy.enter("original", 0.4);
  toy.wait(48);
  await toy.enter("copy", 0.9, { code: program("original") });
  await toy.round();
  expect(toy.each("reason")).toEqual({ original: "champion", copy: "copy" });
});

test("the second comparison catches half a copy that also scores alike", async () => {
  const halfCopy = (author) => `${program("original", 30)}\n${program(author, 25)}`;
  const reasonAt = async (skill) => {
    const probe = await toySubnet({ originality: { threshold: 0.99 } });
    await probe.enter("original", 0.6);
    await probe.enter("half", skill, { code: halfCopy("half") });
    await probe.round();
    const [, { findings }] = probe.state.submissions.values();
    const threshold = findings.first.logged[0].similarity + 0.001;

    const toy = await toySubnet({
      originality: { threshold, metadata: { minCodeSimilarity: 0.3 } },
    });
    await toy.enter("original", 0.6);
    await toy.enter("half", skill, { code: halfCopy("half") });
    await toy.round();
    expect((await toy.audit()).verdict).toBe("verified");
    return toy.each("message").half;
  };
  expect(await reasonAt(0.6)).toContain("the second comparison found");
  expect(await reasonAt(0.3)).not.toContain("copies");
});

test("a new starter kit is subtracted from old submissions too", async () => {
  const toy = await toySubnet();
  const shared = program("kit", 200);
  await toy.enter("old", 0.6, { code: `${shared}\n${program("old")}` });
  await toy.round();
  await toy.adopt({
    kit: buildKit({ revisions: [[{ path: "main.js", bytes: Buffer.from(shared) }]] }),
  });
  await toy.enter("stranger", 0.3, { code: `${shared}\n${program("stranger")}` });
  await toy.enter("copy", 0.9, { code: program("old") });
  await toy.round();
  expect(toy.each("reason")).toEqual({ old: "champion", stranger: "tail", copy: "copy" });
  expect((await toy.audit()).verdict).toBe("verified");
});

test("seeds come from a block after the build, and the round waits for it", async () => {
  const toy = await toySubnet({ roundRules: 1 });
  const id = await toy.enter("miner", 0.6);
  await toy.enter("unregistered", 0.9);
  const start = Date.UTC(2026, 6, 1) * 1000;
  const block = (number) => ({
    number,
    hash: `0x${`${number}`.padStart(64, "a")}`,
    time: formatTime(start + (number - 100) * 12e6),
  });
  const neurons = [{ hotkey: key("miner").address, coldkey: "cold" }];
  const chainWith = (...blocks) => ({ chain: exportedChain({ netuid: 7, neurons, blocks }) });

  // The export is an hour old, so about 300 blocks exist that it does not show.
  toy.wait(1);
  expect(await toy.round(undefined, chainWith(block(100)))).toEqual({
    round: 1,
    status: "awaiting-block",
    blockNumber: 406,
  });
  await expect(
    toy.round(undefined, chainWith({ ...block(406), time: block(1).time })),
  ).rejects.toThrow("existed before the builds were sealed");
  await toy.round(undefined, chainWith(block(406)));

  const finals = toy.each("runs").miner.filter(({ stage }) => stage === "final");
  expect(finals.map(({ score }) => score.seed)).toEqual(
    finals.map(({ validator }) =>
      blockSeed({ blockHash: block(406).hash, agentId: id, validatorHotkey: validator }),
    ),
  );
  expect(toy.each("reason")).toEqual({ miner: "champion", unregistered: "pending" });

  const exported = (...blocks) => ({ chain: [{ netuid: 7, neurons, blocks }] });
  const trusted = (await toy.audit(exported(block(100)))).trusted.map(({ code }) => code);
  expect([trusted.includes("uids"), trusted.includes("block-hashes")]).toEqual([false, true]);
  const { problems } = await toy.audit(exported({ ...block(406), hash: block(1).hash }));
  expect(problems).toMatchObject([{ code: "WRONG_CHAIN" }]);
});

test("our fault on one submission is no zero, holds up no other, and ends at the deadline", async () => {
  const toy = await toySubnet();
  await toy.enter("unlucky", 0.9, { extra: ["trouble"] });
  await toy.enter("other", 0.6);
  const troubled = {
    ...toyChallenge,
    run: (job) =>
      job.files.some(({ path }) => path === "trouble")
        ? Promise.reject(new InfrastructureError("DOWN", "The engine is down."))
        : toyChallenge.run(job),
  };
  await expect(toy.round(undefined, { challenges: [troubled] })).rejects.toThrow("engine is down");
  expect(toy.each("score")).toEqual({ unlucky: undefined, other: expect.closeTo(0.6, 2) });

  for (let reserve = 0; reserve < 3; reserve++) {
    toy.wait(25);
    await toy.round(undefined, { challenges: [troubled] }).catch(() => undefined);
  }
  expect(toy.each("reason")).toEqual({ unlucky: "pending", other: "champion" });
  await toy.round();
  expect(toy.each("reason")).toEqual({ unlucky: "champion", other: "tail" });
});

test("a build that keeps failing on our side is put off once the deadline passes", async () => {
  const toy = await toySubnet();
  await toy.enter("miner", 0.6);
  const failing = (error) => ({
    challenges: [{ ...toyChallenge, build: () => Promise.reject(error) }],
  });
  const down = failing(new InfrastructureError("DOWN", "No engine at /home/keeper."));
  await expect(toy.round(undefined, down)).rejects.toThrow("No engine");
  toy.wait(25);
  expect((await toy.round(undefined, down)).status).toBe("closed");
  expect(await toy.store.readLedger()).not.toContain("/home/keeper");

  await toy.round(undefined, failing(new InputError("NO_AGENT", "There is no agent.py.")));
  expect(toy.each("message")).toEqual({ miner: "There is no agent.py." });
});

test("a base image that never comes holds up one round for minutes, and no later one", async () => {
  const toy = await toySubnet();
  await toy.enter("staller", 0.9, { extra: ["dead-registry"] });
  await toy.enter("honest", 0.6);
  const build = (files, ...rest) =>
    files.some(({ path }) => path === "dead-registry")
      ? Promise.reject(new InfrastructureError("BASE_IMAGE_UNAVAILABLE", "No answer."))
      : toyChallenge.build(files, ...rest);
  const work = { challenges: [{ ...toyChallenge, build }] };
  await expect(toy.round(undefined, work)).rejects.toThrow("No answer");
  toy.wait(1);
  expect(await toy.round(undefined, work)).toEqual({ round: 1, status: "closed" });
  expect(await toy.round(undefined, work)).toEqual({ round: 2, status: "closed" });
  expect(toy.each("reason")).toEqual({ staller: "pending", honest: "champion" });
});

test("a policy that is not at hand stops the round before it opens", async () => {
  const toy = await toySubnet({ pluginHashes: ["f".repeat(64)] });
  await expect(toy.round()).rejects.toThrow("needs the plug-in file whose SHA-256 is ffff");
  expect(toy.state.rounds).toEqual([]);
});

test("submissions that fail on our side hold up no other, however many they are", async () => {
  const toy = await toySubnet();
  for (const name of ["a", "b", "c", "d"]) await toy.enter(name, 0.9, { extra: ["trouble"] });
  await toy.enter("honest", 0.6);
  const run = (job) =>
    job.files.some(({ path }) => path === "trouble")
      ? Promise.reject(new InfrastructureError("REBUILD_FAILED", "Not here."))
      : toyChallenge.run(job);
  await expect(toy.round(undefined, { challenges: [{ ...toyChallenge, run }] })).rejects.toThrow();
  expect(toy.each("score").honest).toBeCloseTo(0.6, 2);
});

test("a build that trips the challenge's own code is put off too", async () => {
  const toy = await toySubnet();
  await toy.enter("miner", 0.6);
  const buggy = { challenges: [{ ...toyChallenge, build: () => Promise.reject(new TypeError()) }] };
  await expect(toy.round(undefined, buggy)).rejects.toThrow(TypeError);
  toy.wait(25);
  expect((await toy.round(undefined, buggy)).status).toBe("closed");
  expect(toy.each("reason")).toEqual({ miner: "pending" });
});

test("a result that no ledger would take is not kept as a validator's word", async () => {
  const toy = await toySubnet();
  await toy.enter("miner", 0.6);
  await toy.toFinalStage();
  const overshooting = { challenges: [{ ...toyChallenge, grade: () => ({ score: 1.2 }) }] };
  expect((await toy.share("v1", overshooting)).scores).toEqual([]);
  expect((await toy.share("v1")).scores).toHaveLength(1);
});

test("a practice ledger never becomes a real one", async () => {
  const toy = await toySubnet();
  await toy.round();
  const chain = exportedChain({ netuid: 7, neurons: [], blocks: [] });
  await expect(toy.round(undefined, { chain })).rejects.toThrow("Begin a new ledger");
});

test("an original whose build was put off is still the original of its copy", async () => {
  const toy = await toySubnet();
  await toy.enter("original", 0.6, { extra: ["trouble"] });
  await toy.enter("copy", 0.9, { code: program("original") });
  const build = (files) =>
    files.some(({ path }) => path === "trouble")
      ? Promise.reject(new InfrastructureError("DOWN", "The registry is down."))
      : toyChallenge.build(files);
  const troubled = { challenges: [{ ...toyChallenge, build }] };
  await expect(toy.round(undefined, troubled)).rejects.toThrow("registry is down");
  toy.wait(25);
  await toy.round(undefined, troubled);
  await toy.round();
  expect(toy.each("reason")).toEqual({ original: "champion", copy: "copy" });
  expect((await toy.audit()).verdict).toBe("verified");
});
