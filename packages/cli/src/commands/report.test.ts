import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { dataOf } from "../../../viewer/test/engine.js";
import { sampleLedger } from "../../../viewer/test/samples.js";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { dittoSample, scratchFile, storedRun } from "../../test/stored-run.js";
import { reportCommand } from "./report.js";

async function report(...args: string[]) {
  const out = join(scratchFolder(), "pages", "report.html");
  const result = await runCommand(reportCommand, ["report", ...args, "--out", out]);
  const html = existsSync(out) ? readFileSync(out, "utf8") : undefined;
  const data = () => JSON.parse(dataOf(html));
  return { ...result, out, html, data, paths: () => data().results.map(({ path }) => path) };
}

test("a run's folder gives up its run's files and nothing else", async () => {
  const { folder } = storedRun();
  writeFileSync(join(folder, "secrets.json"), "{}");
  const { paths, json, out, html } = await report(folder, "--json");
  expect(paths()).toEqual(["dataset.json", "transcript.json"]);
  expect(json()).toEqual({ file: out, bytes: Buffer.byteLength(html) });
});

test("Ditto's files go in, in any order", async () => {
  const { paths, stdout, out } = await report(dittoSample.report, ...dittoSample.files);
  expect(paths()).toEqual(["artifact.json", "transcript.json", "report.json"]);
  expect(stdout).toContain(out);
});

test("a hosted ledger goes in with its objects", async () => {
  const { files } = await sampleLedger({ only: 0.5 });
  const server = createServer(({ url }, response) => {
    const file = files.find(({ path }) => url === `/${path}`);
    response.writeHead(file ? 200 : 404).end(file?.bytes);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { paths } = await report(`http://127.0.0.1:${server.address().port}`);
  expect(paths().sort()).toEqual(files.map(({ path }) => path).sort());
});

test("sources go in only when asked for, with a warning", async () => {
  const [a, b, kit] = ["a.js", "b.js", "kit.js"].map((name) => scratchFile(name, "let x = 1;"));
  const { data, stderr } = await report("--compare", a, b, "--starter", kit);
  expect(data()).toMatchObject({
    a: { name: "a.js" },
    b: { name: "b.js" },
    starters: [{ name: "kit.js" }],
  });
  expect(stderr).toContain("holds both submissions' source code");
  expect((await report()).html).not.toContain('id="data"');
});

test("bad input writes no page, and names the mend", async () => {
  const refusals = [
    [[scratchFolder()], "has neither ledger.jsonl nor transcript.json"],
    [[dittoSample.files[1]], "Pass Ditto's artifact too"],
    [[storedRun().dataset, dittoSample.files[1]], "Pass a Ditto artifact"],
    [[scratchFile("ledger.jsonl", "")], "has no records"],
    [["--compare", "a"], "--compare takes two submissions"],
    [["--starter", "kit"], "--starter has no effect without --compare"],
  ] as const;
  for (const [args, message] of refusals) {
    const { code, stderr, html } = await report(...args);
    expect({ code, stderr, html }).toEqual({
      code: 2,
      stderr: expect.stringContaining(message),
      html: undefined,
    });
  }
});
