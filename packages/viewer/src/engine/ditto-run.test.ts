import { sha256 } from "@tallyproof/core";
import { formatDittoReport, readDittoRun, rescoreDittoRun } from "@tallyproof/ditto";
import { expect, test } from "vitest";
import { loose, opened } from "../../test/engine.js";
import { dittoFile, file, sampleRun } from "../../test/samples.js";

const [artifact, transcript, report] = (["artifact", "transcript", "report"] as const).map(
  dittoFile,
);
const textOf = ({ bytes }) => Buffer.from(bytes).toString();

function reportOn(files, scope) {
  const run = readDittoRun(files[0].bytes, files[1].bytes);
  return file("report.json", formatDittoReport(rescoreDittoRun(run, { scope }).report));
}

test("Ditto's report holds, and the gates lead from the mean to its composite", async () => {
  const { verdict, breakdown } = (await opened(loose(report, transcript, artifact))).engine.run();
  expect(verdict.status).toBe("holds");
  const product = breakdown.gates.reduce(
    (value, { factor }) => value * factor,
    breakdown.meanBeforeGates,
  );
  expect(product).toBeCloseTo(JSON.parse(textOf(report)).composite, 5);
});

test("a practice report is recognised, unless the user chooses the scope", async () => {
  const practice = reportOn([artifact, transcript], "practice");
  const { engine } = await opened(loose(artifact, transcript, practice));
  expect(engine.run()).toMatchObject({
    dittoRules: "practice",
    verdict: {
      status: "unchecked",
      message: expect.stringContaining("On the chain it would score"),
    },
  });
  expect(engine.run("scored").verdict.status).toBe("differs");
});

test("a composite that rests on the validator's token count is not checked", async () => {
  const older = (text) => text.replace(/"bench_version":8/g, '"bench_version":6');
  const dataset = file("a.json", older(textOf(artifact)));
  const run = file(
    "t.json",
    older(textOf(transcript)).replace(sha256(artifact.bytes), sha256(dataset.bytes)),
  );
  const { engine } = await opened(loose(dataset, run));
  expect(engine.run().breakdown.isCeiling).toBe(true);
  await engine.open(loose(reportOn([dataset, run], "scored")));
  expect(engine.run().claims[0]).toMatchObject({ name: "composite", status: "unchecked" });

  const tokens = '"token_efficiency":{"observed_total_tokens":5,"baseline_total_tokens":9},';
  const published = textOf(reportOn([dataset, run], "scored")).replace(
    /"details": *\{/,
    `$&${tokens}`,
  );
  await engine.open(loose(file("r.json", published)));
  const { verdict, claims, differences } = engine.run();
  expect([verdict.status, differences]).toEqual(["unchecked", []]);
  const statuses = Object.fromEntries(claims.map(({ name, status }) => [name, status]));
  expect(statuses).toMatchObject({ composite: "unchecked", beforeOutsideFactors: "holds" });
});

test("Ditto's files may follow a run of ours one at a time", async () => {
  const { engine } = await opened(loose(file("ours.json", sampleRun().transcript)));
  for (const each of [artifact, report, transcript]) await engine.open(loose(each));
  expect(engine.run().verdict.status).toBe("holds");
});

test("a report of another seed is refused, and not said to differ", async () => {
  const other = file("other.json", { ...JSON.parse(textOf(report)), seed: 1 });
  const { engine } = await opened(loose(artifact, transcript, other));
  expect(() => engine.run()).toThrow("other.json is of another run than transcript.json");
});

test("a transcript alone asks for its artifact", async () => {
  expect((await opened(loose(transcript))).holdings.run.missing).toBe("Ditto's artifact");
});
