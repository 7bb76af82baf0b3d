import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { generateDataset } from "@tallyproof/dataset-generator";
import { describe, expect, test } from "vitest";
import { runCommand } from "../../test/run-command.js";
import { dittoSample, scratchFile, storedRun } from "../../test/stored-run.js";
import { scoreCommand } from "./score.js";

const score = (...args: string[]) => runCommand(scoreCommand, ["score", ...args]);

test("two files, a folder and a seed give the identical report", async () => {
  const { folder, dataset, transcript } = storedRun();
  const { stdout, json } = await score(dataset, transcript, "--json");
  expect(json()).toMatchObject({ format: "tallyproof/report", ruleset: { id: "default@1" } });
  expect((await score(folder, "--json")).stdout).toBe(stdout);
  expect((await score("--seed", "42", transcript, "--json")).stdout).toBe(stdout);
  expect((await score(folder)).stdout).toMatch(`Composite     ${json().composite.toFixed(6)} ± `);
});

test("--against passes the report that --out wrote, and names a case that was changed", async () => {
  const { folder, canary } = storedRun();
  const out = join(folder, "report.json");
  await score(folder, "--out", out);
  expect(await score(folder, "--against", out)).toMatchObject({ code: 0 });

  const report = JSON.parse(readFileSync(out, "utf8"));
  report.cases.find(({ caseId }: { caseId: string }) => caseId === canary.id).score = 0;
  const { code, stdout } = await score(
    folder,
    "--against",
    scratchFile("r.json", JSON.stringify(report)),
  );
  expect(code).toBe(1);
  expect(stdout).toContain(`The first case that differs is ${canary.id}.`);
});

test("--against says when the report is of another seed", async () => {
  const other = storedRun(generateDataset({ seed: "43", size: "small" })).folder;
  await score(other, "--out", join(other, "report.json"));
  const { code, stdout } = await score(storedRun().folder, "--against", join(other, "report.json"));
  expect(code).toBe(1);
  expect(stdout).toContain("another run: its seed is 43, not 42.");
});

test("bad input exits 2 and names the cause", async () => {
  const { folder, dataset, transcript } = storedRun();
  const cutOff = scratchFile("cut.json", readFileSync(transcript).subarray(0, 500));
  const refusals: [string[], string][] = [
    [["--seed", "43", transcript], 'is from seed "42"'],
    [["--seed", "42", "--size", "medium", transcript], 'is from size "small"'],
    [[dataset, cutOff], "cut.json is cut off"],
    [[dataset, join(folder, "none.json")], "does not exist"],
    [[transcript, dataset], "Pass a tallyproof/dataset file"],
    [[transcript], "--seed"],
    [[dataset, transcript, "--seed", "42"], "transcript alone"],
    [[folder, "--size", "small"], "choose the dataset of --seed"],
    [[folder, "--ruleset", "kind"], "Choose from default@1"],
    [[folder, "--scope", "scored"], "--scope is for Ditto's files"],
    [[dittoSample.files[1]], "Pass its artifact and then"],
  ];
  for (const [args, words] of refusals) {
    expect(await score(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  }
});

describe("Ditto's files", () => {
  const { files, report } = dittoSample;

  test.each([
    [[], 0.5, "ditto-v8-scored@1"],
    [["--scope", "practice"], 0.5125, "ditto-v8-practice@1"],
    [["--ruleset", "ditto-july"], 0.625, "ditto-july@1"],
    [["--ruleset", "default"], 0.875, "default@1"],
  ])("with %j score %d", async (args, composite, id) => {
    const { json } = await score(...files, ...args, "--json");
    expect(json()).toMatchObject({ composite, ruleset: { id } });
  });

  test("may be gzipped", async () => {
    const zip = (path: string) => scratchFile("file.gz", gzipSync(readFileSync(path)));
    const { code, stdout } = await score(...files.map(zip), "--against", zip(report));
    expect(stdout).toContain("All of this score was recomputed");
    expect(code).toBe(0);
  });

  test("a difference exits 1, names the case and suggests the other scope", async () => {
    const { code, stdout } = await score(...files, "--scope", "practice", "--against", report);
    expect(stdout).toContain("The first case that differs is t2. It matches under --scope scored.");
    expect(code).toBe(1);
  });
});
