import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scriptedHarness } from "../../../runner/test/harness-kit.js";
import { longMemEvalRow as row } from "../../../study/test/benchmarks.js";
import { runCommand as cli, scratchFolder } from "../../test/run-command.js";
import { scratchFile } from "../../test/stored-run.js";
import { datasetCommand } from "./dataset.js";
import { runCommand } from "./run.js";
import { scoreCommand } from "./score.js";

const rubric = row("c", { question_type: "single-session-preference" });
const ROWS = JSON.stringify([row("a"), row("b", { answer: "Porto" }), rubric]);

async function imported(content: string | Uint8Array, out = scratchFolder()) {
  const args = [
    "dataset",
    "import",
    "longmemeval",
    scratchFile("rows.json", content),
    "--out",
    out,
  ];
  return { out, ...(await cli(datasetCommand, args)) };
}

const runOn = async (dataset: string, out: string, run?: (body: object) => object) =>
  cli(runCommand, [
    "run",
    "--harness",
    (await scriptedHarness({ run })).url,
    "--dataset",
    dataset,
    "--out",
    out,
    "--json",
  ]);

test("an imported dataset is run and scored again, and an edit to it shows", async () => {
  const { out, stdout } = await imported(gzipSync(ROWS));
  expect(stdout).toMatch(/^c +Where do I live\? +Its answer is a rubric/m);
  const [path, folder] = [join(out, "dataset.json"), scratchFolder()];
  const asked: object[] = [];
  const answer = (body: object) => (asked.push(body), { final_text: "In Ghent." });
  const against = () =>
    cli(scoreCommand, ["score", folder, "--against", join(folder, "report.json")]);

  const ran = await runOn(path, folder, answer);
  expect(ran.json()).toMatchObject({ composite: 0.5, ruleset: { id: "default@2" } });
  expect(asked[0]).toMatchObject({ system_prompt: expect.stringContaining("2023-04-10T23:07") });
  expect((await cli(scoreCommand, ["score", folder, "--json"])).stdout).toBe(ran.stdout);
  expect(await against()).toMatchObject({ code: 0 });

  const dataset = JSON.parse(readFileSync(path, "utf8"));
  writeFileSync(path, JSON.stringify({ ...dataset, memoryCases: dataset.memoryCases.slice(0, 1) }));
  expect((await runOn(path, folder, answer)).json().composite).toBe(1);
  expect(await against()).toMatchObject({ code: 1, stdout: expect.stringContaining("was edited") });
});

test("the runs of several datasets are scored as one, each case once", async () => {
  const runs = scratchFolder();
  const runOf = async (name: string, rows: object[]) => {
    const { out } = await imported(JSON.stringify(rows));
    await runOn(join(out, "dataset.json"), join(runs, name), () => ({ final_text: "Ghent." }));
    return cli(scoreCommand, ["score", runs, "--json"]);
  };
  await runOf(
    "1",
    ["a", "b", "c"].map((id) => row(id)),
  );
  expect((await runOf("2", [row("d", { answer: "Porto" })])).json()).toMatchObject({
    composite: 0.75,
    cases: 4,
  });
  expect((await runOf("3", [row("a")])).stderr).toContain("share cases");
});

test("a failed import leaves an earlier one as it was", async () => {
  const { out } = await imported(ROWS);
  const contents = () => readdirSync(out).map((name) => readFileSync(join(out, name), "utf8"));
  const before = contents();
  for (const [content, words] of [
    [ROWS.slice(0, -9), "is cut off"],
    [gzipSync(ROWS).subarray(0, 99), "cut-off or damaged gzip"],
    [JSON.stringify([rubric]), "has no question that a rule can grade"],
  ] as const) {
    expect(await imported(content, out)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(words),
    });
  }
  expect(contents()).toEqual(before);
});

test("a dataset that cannot be scored is refused before any case is asked", async () => {
  const { out } = await imported(ROWS);
  const dataset = JSON.parse(readFileSync(join(out, "dataset.json"), "utf8"));
  dataset.memoryCases[1].id = dataset.memoryCases[0].id;
  const asked: object[] = [];
  const ran = await runOn(
    scratchFile("d.json", JSON.stringify(dataset)),
    out,
    (body) => (asked.push(body), {}),
  );
  expect([ran.code, ran.json().error.code, asked]).toEqual([2, "REPEATED_CASE", []]);
});
