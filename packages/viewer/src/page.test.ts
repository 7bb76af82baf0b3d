import { objectsOn } from "@tallyproof/validator";
import { expect, test } from "vitest";
import { audited, dataOf } from "../test/engine.js";
import {
  file,
  HOSTILE,
  program,
  sampleLedger,
  sampleRun,
  unknownChallenge,
} from "../test/samples.js";
import { Engine } from "./engine/engine.js";
import { viewerPage } from "./page.js";

const pathsIn = (html: string) => JSON.parse(dataOf(html)).results.map(({ path }) => path);

test("a ledger, a run and two submissions come out of a page as they went in", async () => {
  const { transcript, report } = sampleRun();
  const source = { name: HOSTILE, files: [file(`${HOSTILE}.js`, program("alice"))] };
  const html = await viewerPage({
    ledger: await sampleLedger({ only: 0.5 }),
    run: [file("/home/me/run/transcript.json", transcript), file("report.json", report)],
    compare: { a: source, b: source },
  });
  expect(dataOf(html)).not.toMatch(/<|home\/me/);
  expect(html.replace(/<script type="application\/json".*\n/, "")).toBe(await viewerPage());

  const engine = new Engine();
  await engine.openEmbedded(dataOf(html));
  expect((await audited(engine)).report.verdict).toBe("verified");
  expect(engine.run().verdict.status).toBe("holds");
  expect([...(await engine.pair()).a.texts]).toEqual([[`${HOSTILE}.js`, program("alice")]]);
});

test("private evidence stays out, even where it lies beside the public objects", async () => {
  const { toy, records, readObject } = await sampleLedger(
    { only: 0.5 },
    { ...unknownChallenge, evidence: "private" },
  );
  const readPrivate = objectsOn(toy.store.private);
  const secrets = [...toy.state.scores.values()].map(({ evidenceHash }) => evidenceHash);
  expect(await readPrivate(secrets[0])).toBeDefined();

  const readAny = async (hash) => (await readObject(hash)) ?? readPrivate(hash);
  const paths = pathsIn(await viewerPage({ ledger: { records, readObject: readAny } }));
  const [{ fingerprint }] = toy.state.submissions.values();
  expect(paths).toEqual(["ledger.jsonl", `objects/${fingerprint.hash}.json`]);
});

test("only the files of one run can go in as a run", async () => {
  const run = [file("transcript.json", sampleRun().transcript), file("key.json", { seed: "0x01" })];
  await expect(viewerPage({ run })).rejects.toThrow("key.json is no dataset, transcript or report");
  await expect(viewerPage({ run: [] })).rejects.toThrow("Pass the run's transcript too");
});

test("the page carries the licences of the libraries in it", async () => {
  expect(await viewerPage()).toMatch(/preact \(MIT\)[^]*Copyright[^]*zod \(MIT\)/);
});
