import { gzipSync } from "node:zlib";
import { excuseRejectedDecoysRuleset, scoreRun } from "@tallyproof/composite";
import { hashJson } from "@tallyproof/core";
import { expect, test } from "vitest";
import { folder, loose, opened } from "../../test/engine.js";
import { file, sampleRun } from "../../test/samples.js";

const { dataset, transcript, report, canary } = sampleRun();

async function viewOf(...contents: object[]) {
  const files = contents.map((content, index) => file(`${index}.json`, content));
  return (await opened(loose(...files))).engine.run();
}

const statusesOf = (view) =>
  Object.fromEntries(view.claims.map((each) => [each.name, each.status]));

test("a transcript alone is scored, down to the deciding words", async () => {
  const { verdict, claims, breakdown } = await viewOf(transcript);
  expect([verdict.status, claims]).toEqual(["unclaimed", []]);
  expect(breakdown.composite).toBe(report.composite);
  expect(breakdown.cases.find(({ caseId }) => caseId === canary.id).words).toBe(canary.key.bait);
});

test("a true report holds, under the ruleset that it names", async () => {
  const other = scoreRun(dataset, transcript, { ruleset: excuseRejectedDecoysRuleset });
  const view = await viewOf(other, dataset, transcript);
  expect(view.verdict.status).toBe("holds");
  expect(new Set(Object.values(statusesOf(view)))).toEqual(new Set(["holds"]));
});

test("a raised composite differs, and the other figures hold", async () => {
  const view = await viewOf(transcript, { ...report, composite: 0.9 });
  expect(view.verdict.status).toBe("differs");
  expect(statusesOf(view)).toMatchObject({ composite: "differs", toolMean: "holds" });
  expect(view.differences).toEqual([
    { field: "composite", published: 0.9, recomputed: report.composite },
  ]);
});

test("a plug-in's ruleset is not checked, even under a built-in name", async () => {
  const view = await viewOf(transcript, {
    ...report,
    ruleset: { id: "default@1", hash: "0".repeat(64) },
  });
  expect([view.verdict.status, view.breakdown]).toEqual(["unchecked", undefined]);
  expect(statusesOf(view).composite).toBe("unchecked");
});

test("an answer key that was written to fit the answers never holds", async () => {
  const key = { kind: "value", expected: canary.key.bait };
  const memoryCases = dataset.memoryCases.map((each) => (each.canary ? { ...each, key } : each));
  const forged = { ...dataset, memoryCases };
  const run = { ...transcript, datasetHash: hashJson(forged) };
  const plain = await viewOf(forged, run, scoreRun(forged, run));
  expect([plain.verdict.status, statusesOf(plain).composite]).toEqual(["differs", "unchecked"]);
  const excused = await viewOf(
    forged,
    run,
    scoreRun(forged, run, { pluginHashes: ["a".repeat(64)] }),
  );
  expect(excused.verdict.status).toBe("unchecked");
});

test("files are read as people save them, and a stranger is named", async () => {
  const saved = `\uFEFF${JSON.stringify(transcript, null, 2).replaceAll("\n", "\r\n")}`;
  const files = [{ path: "t.json.gz", bytes: gzipSync(saved) }, file("package.json", {})];
  const { engine, holdings } = await opened([folder("run", files)]);
  expect(holdings.unused).toEqual(["run/package.json is no dataset, transcript or report."]);
  expect(engine.run().breakdown.composite).toBe(report.composite);
});

test("files may come one at a time, and a second transcript begins another run", async () => {
  const { engine, holdings } = await opened(loose(file("report.json", report)));
  expect(holdings.run.missing).toBe("the run's transcript");
  await engine.open(loose(file("a.json", transcript)));
  expect(engine.run().verdict.status).toBe("holds");
  expect((await engine.open(loose(file("b.json", transcript)))).run.files).toEqual(["b.json"]);
});

test("a report of another run is refused, and not said to differ", async () => {
  await expect(viewOf(transcript, { ...report, seed: "8" })).rejects.toThrow(
    "1.json is of another run than 0.json: their seeds differ",
  );
});

test("a file of another run is never held against the files before it", async () => {
  const { engine } = await opened(loose(file("a.json", transcript)));
  const { run, unused } = await engine.open(loose(file("b.json", { ...report, seed: "8" })));
  expect(run).toEqual({ files: ["b.json"], missing: "the run's transcript" });
  expect(unused).toEqual([expect.stringContaining("b.json is of another run")]);
});

test("what cannot be opened is refused by name", async () => {
  const cutOff = { path: "t.json.gz", bytes: gzipSync(JSON.stringify(transcript)).subarray(0, 99) };
  await expect(opened(loose(cutOff))).rejects.toThrow("t.json.gz is a cut-off or damaged gzip");
  await expect(viewOf(transcript, transcript)).rejects.toThrow(
    "0.json and 1.json are both transcripts",
  );
  await expect(viewOf({ ...dataset, seed: "8" }, transcript)).rejects.toThrow("another dataset");
});
