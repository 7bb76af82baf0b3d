import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { dockerSandbox } from "./index.js";

const absent = join(tmpdir(), "tallyproof-absent", "docker.sock");

function buildOn(DOCKER_HOST: string) {
  const sandbox = dockerSandbox({ env: { DOCKER_HOST } });
  onTestFinished(() => sandbox.close());
  return sandbox.build([]);
}

/** A stand-in engine that knows only the given replies, by the end of their paths. */
async function engineSaying(replies: Record<string, unknown>) {
  const paths: string[] = [];
  const server = createServer((request, response) => {
    const [path] = (request.url ?? "").split("?");
    paths.push(path);
    const [, reply] = Object.entries(replies).find(([end]) => path.endsWith(end)) ?? [];
    response
      .writeHead(reply ? 200 : 404)
      .end(JSON.stringify(reply ?? { message: "no such thing" }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { host: `tcp://127.0.0.1:${(server.address() as AddressInfo).port}`, paths };
}

test("with no engine, the error says what to do", async () => {
  await expect(buildOn(`unix://${absent}`)).rejects.toMatchObject({
    name: "InfrastructureError",
    code: "ENGINE_UNAVAILABLE",
    message: expect.stringMatching(
      /answers at unix:.*Start Docker, or point DOCKER_HOST.*--sandbox local/,
    ),
  });
});

test("settings that cannot work are refused at once", () => {
  expect(() => dockerSandbox({ env: { DOCKER_HOST: "ssh://host.invalid" } })).toThrow("ssh -L");
  const env = {
    DOCKER_HOST: "tcp://host.invalid",
    DOCKER_TLS_VERIFY: "1",
    DOCKER_CERT_PATH: absent,
  };
  expect(() => dockerSandbox({ env })).toThrow("Set DOCKER_CERT_PATH");
  expect(() => dockerSandbox({ buildMemoryMb: 0 })).toThrow("buildMemoryMb is 0.");
});

test("an old engine is refused", async () => {
  const { host } = await engineSaying({ "/version": { ApiVersion: "1.40" } });
  await expect(buildOn(host)).rejects.toThrow("Upgrade it to Docker 20.10");
});

test("an engine that would ignore limits is refused", async () => {
  const { host, paths } = await engineSaying({
    "/version": { ApiVersion: "1.52" },
    "/info": { MemoryLimit: false, PidsLimit: true, CpuCfsQuota: true },
  });
  await expect(buildOn(host)).rejects.toMatchObject({ code: "ENGINE_CANNOT_LIMIT" });
  expect(paths).toEqual(["/version", "/v1.44/info"]);
});

test("a relay image that cannot be pulled is our fault, and is named", async () => {
  const { host } = await engineSaying({
    "/version": { ApiVersion: "1.41" },
    "/info": { MemoryLimit: true, PidsLimit: true, CpuCfsQuota: true },
    "/images/json": [],
    "/containers/json": [],
  });
  await expect(buildOn(host)).rejects.toThrow(/relay image node:22-alpine.*TALLYPROOF_RELAY_IMAGE/);
});
