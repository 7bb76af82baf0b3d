import { once } from "node:events";
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  docker,
  engineBehind,
  nodeImage,
  withoutBuildKit,
} from "../../../sandbox-docker/test/engine.js";
import { scratchFolder } from "../../test/run-command.js";
import { run } from "../../test/run-harness.js";

/** The name of an image in a registry that answers with `status`, or that has stopped. */
async function imageAnswering(status: number | "stopped") {
  const server = createServer((request, response) => {
    response.writeHead(request.url === "/v2/" ? 200 : Number(status)).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const stop = () => server.close().closeAllConnections();
  if (status === "stopped") stop();
  else onTestFinished(stop);
  return `127.0.0.1:${port}/base:1`;
}

function folderWith(dockerfile: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "Dockerfile"), dockerfile);
  return folder;
}

const runOf = (dockerfile: string, env?: NodeJS.ProcessEnv) =>
  run(["--submission", folderWith(dockerfile)], { env: env ?? process.env });

function expectNoScore(result: Awaited<ReturnType<typeof run>>, code: string) {
  expect([result.code, result.json()]).toEqual([3, { error: expect.objectContaining({ code }) }]);
  expect(readdirSync(result.out)).toEqual([]);
}

test.each([
  ["stopped", "FROM IMAGE"],
  [429, "ARG BASE=IMAGE\nFROM $BASE"],
  [503, `FROM ${nodeImage}\nCOPY --from=IMAGE /a /a`],
  [403, `FROM ${nodeImage}\nRUN --mount=from=IMAGE,target=/a true`],
] as const)("a registry that is %s gives no score for %j", async (status, dockerfile) => {
  const result = await runOf(dockerfile.replace("IMAGE", await imageAnswering(status)));
  expectNoScore(result, "BASE_IMAGE_UNAVAILABLE");
});

test("a base image that its registry does not have is the miner's zero", async () => {
  const result = await runOf(`FROM ${await imageAnswering(404)}`);
  expect(result.json().composite).toBe(0);
  expect(result.stderr).toContain("not found");
});

test("a step that prints what a registry would is still the miner's zero", async () => {
  const result = await runOf(`FROM ${nodeImage}\nRUN echo toomanyrequests: 503 >&2; exit 1`);
  expect(result.json().composite).toBe(0);
});

test("a runtime that fails every step gives no score", async () => {
  const errorDetail = { code: 1, message: "while running runtime: exit status 1" };
  const env = await engineBehind((line) =>
    /^POST \S+\/build\?/.test(line)
      ? { status: 200, body: { errorDetail } }
      : withoutBuildKit(line),
  );
  expectNoScore(await runOf(`FROM ${nodeImage}\nRUN true`, env), "BUILD_UNAVAILABLE");
});

test("an engine too old for a modern Dockerfile gives no score", async () => {
  const env = await engineBehind(withoutBuildKit);
  const result = await runOf(`FROM ${nodeImage}\nRUN <<EOF\ntrue\nEOF`, env);
  expectNoScore(result, "BUILDKIT_UNAVAILABLE");
});

test("a folder with links is built on the engine of the current Docker context", async () => {
  const { DOCKER_HOST, ...env } = {
    ...process.env,
    DOCKER_CONFIG: scratchFolder(),
  } as NodeJS.ProcessEnv;
  const [current] = await docker(["context", "inspect", "-f", "{{.Endpoints.docker.Host}}"]);
  const config = ["--config", env.DOCKER_CONFIG ?? ""];
  await docker([
    ...config,
    "context",
    "create",
    "ours",
    "--docker",
    `host=${DOCKER_HOST ?? current}`,
  ]);
  await docker([...config, "context", "use", "ours"]);

  const folder = folderWith(`FROM ${nodeImage}\nCOPY . /s\nRUN cat /s/linked/note; exit 1`);
  mkdirSync(join(folder, "real"));
  writeFileSync(join(folder, "real/note"), "read through a link");
  symlinkSync("real", join(folder, "linked"));
  symlinkSync("../elsewhere", join(folder, "leaving"));
  expect((await run(["--submission", folder], { env })).stderr).toContain("read through a link");
});
