import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FINE, scriptedHarness } from "../../../runner/test/harness-kit.js";
import { json, post, serve } from "../../../gateway/test/serve.js";
import { standInUpstream } from "../../../gateway/test/stand-in-upstream.js";
import { runCommand as cli, scratchFolder } from "../../test/run-command.js";
import { example, run } from "../../test/run-harness.js";
import { scoreCommand } from "./score.js";

const local = (path: string) => ["--submission", path, "--sandbox", "local"];

test("score gives the identical report from the seed and the transcript", async () => {
  const { out, code, stdout } = await run(["--harness", (await scriptedHarness()).url]);
  const transcript = join(out, "transcript.json");
  const scored = await cli(scoreCommand, ["score", "--seed", "42", transcript, "--json"]);

  expect(code).toBe(0);
  expect(readdirSync(out)).toEqual(["dataset.json", "report.json", "transcript.json"]);
  expect(scored.stdout).toBe(stdout);
  expect(readFileSync(join(out, "report.json"), "utf8")).toBe(stdout);
});

test("the example, copied out and archived, scores at least 0.15 on a full run", async () => {
  const archive = join(scratchFolder(), "harness.tar.gz");
  execFileSync("tar", [
    "-czf",
    archive,
    "--exclude=node_modules",
    "-C",
    example("memory-harness"),
    ".",
  ]);
  const result = await run([...local(archive), "--size", "full"]);

  expect(result.stderr).toContain("isolates nothing");
  expect(result.json().telemetry.failedCases).toBe(0);
  expect(result.json().meanBeforeGates).toBeGreaterThanOrEqual(0.15);
});

test("a submission gets the frozen model, and the key shows nowhere", async () => {
  const upstream = await standInUpstream();
  const model = ["--upstream", upstream.url, "--model", "frozen", "--upstream-key-env", "KEY"];
  const result = await run([...local(example("llm-harness")), ...model], {
    env: { KEY: "sk-real" },
  });
  const seen = new Set(upstream.requests.map((sent) => `${sent.body.model} ${sent.authorization}`));
  const { cases, telemetry } = result.json();

  expect([...seen]).toEqual(["frozen Bearer sk-real"]);
  // One request for each case, and one for the unscored probe.
  expect(telemetry).toMatchObject({ failedCases: 0, modelUsage: { requests: cases.length + 1 } });
  const transcript = readFileSync(join(result.out, "transcript.json"), "utf8");
  expect(result.stdout + result.stderr + transcript).not.toContain("sk-real");
});

test("a running harness practises through the same gateway and budget", async () => {
  const spare = await serve(() => undefined);
  spare.close();
  const headers = { authorization: "Bearer practice" };
  const { url } = await scriptedHarness({
    async run() {
      await post(`${spare.url}/v1/chat/completions`, { messages: [{ role: "user" }] }, { headers });
      return FINE;
    },
  });
  const model = ["--upstream", (await standInUpstream()).url, "--budget-requests", "2"];
  const result = await run(["--harness", url, ...model, "--gateway-port", new URL(spare.url).port]);

  expect(result.json().telemetry.modelUsage).toMatchObject({ requests: 2, promptTokens: 20 });
  expect(result.stderr).toMatch(/refused \d+ model requests as budget-spent/);
});

test("an upstream that is down is exit 3, with no score", async () => {
  const upstream = await standInUpstream((_, response) => json(response, 500, {}));
  const result = await run([
    "--harness",
    (await scriptedHarness()).url,
    "--upstream",
    upstream.url,
  ]);
  expect([result.code, result.json().error.code]).toEqual([3, "UPSTREAM_DOWN"]);
  expect(readdirSync(result.out)).toEqual([]);
});

test.each([
  ['{"command": "echo Missing module >&2; exit 1"}', "scored 0 as crash", "  | Missing module"],
  ['{"command": 7}', "scored 0 as build-failed", "tallyproof.json: command"],
])("a submission with %s scores 0 and is told why", async (manifest, ...said) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "tallyproof.json"), manifest);
  const result = await run(local(folder));
  expect([result.code, result.json().composite]).toEqual([0, 0]);
  for (const text of said) expect(result.stderr).toContain(text);
});

test("an interrupted run leaves an earlier run's files as they were", async () => {
  const { out } = await run(["--harness", (await scriptedHarness()).url]);
  const contents = () => readdirSync(out).map((name) => readFileSync(join(out, name), "utf8"));
  const before = contents();
  const ctrlC = new AbortController();
  const { url } = await scriptedHarness({ run: () => ctrlC.abort() });

  const result = await run(["--harness", url, "--seed", "43"], { interrupt: ctrlC.signal }, out);
  expect(result.code).toBe(130);
  expect(contents()).toEqual(before);
});

test("an address where nothing listens is bad input, not a score", async () => {
  const closed = await serve(() => undefined);
  closed.close();
  const result = await run(["--harness", closed.url, "--health-timeout", "0.2"]);
  expect(result.code).toBe(2);
  expect(result.stderr).toContain(`Found no harness at ${closed.url}/health`);
});

test.each([
  [[], "Pass either --harness URL or --submission DIR"],
  [["--harness", "a", "--submission", "b"], "Pass either"],
  [["--harness", "localhost:8080"], "like http://localhost:8080"],
  [["--harness", "a", "--model", "m"], "--model has no effect without --upstream"],
  [["--submission", "a", "--tool-port", "1"], "--tool-port has no effect without --harness"],
  [["--harness", "a", "--upstream", "b", "--upstream-key-env", "UNSET"], "is not set"],
  [["--harness", "a", "--upstream", "b", "--price-prompt", "1"], "Pass both"],
])("refuses %j", async (args, message) => {
  const result = await run(args, { env: {} });
  expect(result.code).toBe(2);
  expect(result.stderr).toContain(message);
});
