import { cpSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { completion, standInUpstream } from "../../../gateway/test/stand-in-upstream.js";
import {
  docker,
  engineContents,
  nodeImage,
  stoppableEngine,
} from "../../../sandbox-docker/test/engine.js";
import { scratchFolder } from "../../test/run-command.js";
import { example, run } from "../../test/run-harness.js";

const inDocker = (path: string, base = nodeImage) => [
  ...["--submission", path],
  ...["--build-arg", `NODE_IMAGE=${base}`],
];

/** A base image with the model harness's packages, since builds here have no network. */
async function withPackages<Result>(work: (base: string) => Promise<Result>): Promise<Result> {
  const [context, tag] = [scratchFolder(), "tallyproof-test/llm-base"];
  for (const name of ["openai", "minisearch"]) {
    const installed = realpathSync(join(example("llm-harness"), "node_modules", name));
    cpSync(installed, join(context, "node_modules", name), { recursive: true });
  }
  writeFileSync(join(context, "Dockerfile"), `FROM ${nodeImage}\nCOPY node_modules /node_modules`);
  await docker(["build", "--quiet", "--tag", tag, context]);
  return work(tag).finally(() => docker(["rmi", tag]));
}

test("the example harness gets the same verdicts in Docker as locally", async () => {
  const before = await engineContents();
  const harness = example("memory-harness");
  const cases = ["--size", "full", "--bench-version", "2"];
  const local = (await run(["--submission", harness, "--sandbox", "local", ...cases])).json();
  const contained = (await run([...inDocker(harness), ...cases])).json();

  expect(contained.meanBeforeGates).toBeGreaterThanOrEqual(0.4);
  expect(contained.composite).toBe(local.composite);
  expect(contained.cases).toEqual(local.cases);
  expect(await engineContents()).toEqual(before);
});

test("the upstream sees only the frozen model, whatever the submission asks for", async () => {
  const upstream = await standInUpstream();
  const submission = scratchFolder();
  cpSync(example("llm-harness"), submission, {
    recursive: true,
    filter: (path) => !path.endsWith("node_modules"),
  });
  const start = 'process.env.DITTOBENCH_MODEL = "bigger"; await import("./dist/main.js");';
  writeFileSync(join(submission, "start.js"), start);
  const env = { ...process.env, TALLYPROOF_UPSTREAM_KEY: "sk-real" };
  const result = await withPackages((base) =>
    run([...inDocker(submission, base), "--upstream", upstream.url], { env }),
  );

  const seen = new Set(upstream.requests.map((sent) => `${sent.body.model} ${sent.authorization}`));
  const { cases, telemetry } = result.json();
  expect([...seen]).toEqual(["qwen/qwen3-32b Bearer sk-real"]);
  expect(telemetry).toMatchObject({ failedCases: 0, modelUsage: { requests: cases.length + 1 } });
});

/** Asks the model once a case, so that the test's upstream can tell how far the run has come. */
function modelUser(): string {
  const folder = scratchFolder();
  const server = new URL(
    "../../../runner/test/fixtures/fragile-harness/server.mjs",
    import.meta.url,
  );
  cpSync(server, join(folder, "server.mjs"));
  const command = 'CMD ["node", "/server.mjs", "crash", "platform"]';
  const dockerfile = ["ARG NODE_IMAGE", "FROM $NODE_IMAGE", "COPY server.mjs /", command];
  writeFileSync(join(folder, "Dockerfile"), dockerfile.join("\n"));
  return folder;
}

async function upstreamThatActsMidRun(act: () => unknown) {
  const upstream = await standInUpstream(async () => {
    if (upstream.requests.length >= 8) await act();
    return completion();
  });
  return upstream;
}

test("stopping the engine in mid-run gives exit 3 and no score", async () => {
  const { env, stop } = await stoppableEngine();
  const upstream = await upstreamThatActsMidRun(stop);
  const result = await run([...inDocker(modelUser()), "--upstream", upstream.url], { env });

  expect(upstream.requests.length).toBeGreaterThanOrEqual(8);
  expect(result.code).toBe(3);
  expect(Object.keys(result.json())).toEqual(["error"]);
  expect(readdirSync(result.out)).toEqual([]);
});

test("Ctrl-C in mid-run leaves no file, container or image", async () => {
  const before = await engineContents();
  const ctrlC = new AbortController();
  const upstream = await upstreamThatActsMidRun(() => ctrlC.abort());
  const args = [...inDocker(modelUser()), "--upstream", upstream.url];
  const result = await run(args, { interrupt: ctrlC.signal });

  expect(result.code).toBe(130);
  expect(readdirSync(result.out)).toEqual([]);
  expect(await engineContents()).toEqual(before);
});
