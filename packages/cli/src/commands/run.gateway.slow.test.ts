import { readdirSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { expect, test } from "vitest";
import { post, serve } from "../../../gateway/test/serve.js";
import { UNFIT } from "../../../gateway/test/unfit-upstreams.js";
import { standInUpstream, type UpstreamBody } from "../../../gateway/test/stand-in-upstream.js";
import { FINE, scriptedHarness } from "../../../runner/test/harness-kit.js";
import { run } from "../../test/run-harness.js";

type Reply = (body: UpstreamBody, response: ServerResponse) => unknown;

/** Runs a harness that makes one request of the gateway in each case. */
async function runBehind(reply: Reply, flags: readonly string[], path = "v1/chat/completions") {
  const spare = await serve(() => undefined);
  spare.close();
  const body = { messages: [{ role: "user", content: "Hello" }], input: "Hello" };
  const headers = { authorization: "Bearer practice" };
  const { url } = await scriptedHarness({
    run: () => post(`${spare.url}/${path}`, body, { headers }).then(() => FINE),
  });
  const upstream = ["--upstream", (await standInUpstream(reply)).url];
  return run(["--harness", url, ...upstream, "--gateway-port", new URL(spare.url).port, ...flags]);
}

function expectNoScore(result: Awaited<ReturnType<typeof run>>, words: string) {
  expect([result.code, result.json().error.code]).toEqual([3, "UPSTREAM_DOWN"]);
  expect(result.json().error.message).toContain(words);
  expect(readdirSync(result.out)).toEqual([]);
}

test.each([
  ["noToolCalling", [], "--enable-auto-tool-choice --tool-call-parser NAME"],
  ["dropsTools", [], "leaves the tools out of the prompt"],
  ["shortContext", [], "refuses replies of up to 8192 tokens"],
  ["shortContext", ["--max-output-tokens", "500"], "refuses a prompt of 14744 tokens"],
  ["lowCredit", [], "Add credit"],
  ["cutsPrompts", [], "cuts a prompt of 14744 tokens to 4096"],
  ["dailyLimit", [], "Raise the account's rate limit"],
  ["alwaysThinks", ["--thinking", "off"], "does not turn thinking off"],
  ["noEmbeddings", ["--embedding-model", "e"], "does not serve the embedding model e"],
  ["shortVectors", ["--embedding-model", "e"], "of 384 dimensions, not 768"],
] as const)("%s %j is exit 3, with the mend and no score", async (name, flags, words) => {
  expectNoScore(await runBehind(UNFIT[name], flags), words);
});

test("an unnamed embedding model of the wrong size ends the run that asks for it", async () => {
  expectNoScore(await runBehind(UNFIT.shortVectors, [], "api/embed"), "384 dimensions");
});

test.each([
  ["noToolCalling", ["--without-tools"]],
  ["shortContext", ["--context-tokens", "4096"]],
  ["cutsPrompts", ["--context-tokens", "4096"]],
  ["noEmbeddings", []],
  ["shortVectors", ["--embedding-dimensions", "384"]],
] as const)("%s serves a run that promises no more than it has: %j", async (name, flags) => {
  const result = await runBehind(UNFIT[name], flags);
  expect(result.code).toBe(0);
  expect(result.stderr).not.toContain("refused");
});
