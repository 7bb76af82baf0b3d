// Helpers for every `*.docker.test.ts`.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer, type NetConnectOpts, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { resolveEndpoint } from "../src/engine/endpoint.js";
import { dockerSandbox, type DockerSandboxOptions } from "../src/index.js";

const withEngine = fileURLToPath(new URL("../../../.ci/with-engine", import.meta.url));

/** A base image with node and sh. */
export const nodeImage = process.env.TALLYPROOF_NODE_IMAGE ?? "node:22-slim";

/** Runs the `docker` command, and returns the lines that it prints. */
export async function docker(args: string[], stdin = "") {
  const running = promisify(execFile)("docker", args);
  running.child.stdin?.on("error", () => undefined).end(stdin);
  return (await running).stdout.split("\n").filter(Boolean);
}

/** A base image with node, bash, git, python3 and pytest. No public one has all, so it is built. */
export async function taskImage() {
  if (process.env.TALLYPROOF_TASK_IMAGE) return process.env.TALLYPROOF_TASK_IMAGE;
  const install = "apt-get install -y --no-install-recommends git python3-pytest python-is-python3";
  const dockerfile = `FROM ${nodeImage}\nRUN apt-get update && ${install}`;
  await docker(["build", "--quiet", "--tag", "tallyproof-test/task", "-"], dockerfile);
  return "tallyproof-test/task";
}

/** A Docker sandbox that sets the `ARG` `NODE_IMAGE`, and is closed when the current test ends. */
export function testSandbox(options: DockerSandboxOptions = {}) {
  const buildArgs = { NODE_IMAGE: nodeImage, ...options.buildArgs };
  const sandbox = dockerSandbox({ ...options, buildArgs });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** Every container, image, network, volume and record of the build cache, to compare before and after. */
export async function engineContents() {
  const lists = ["ps --all", "images --all", "network ls", "volume ls"];
  const ids = await Promise.all(lists.map((list) => docker([...list.split(" "), "--quiet"])));
  const cache = await docker(["system", "df", "--format", "{{.Type}} {{.TotalCount}}"]);
  return [...ids.flat().sort(), ...cache.filter((line) => line.startsWith("Build Cache"))];
}

/**
 * An engine that the current test may stop. Pass `env` to `testSandbox` or to the CLI; it has
 * `nodeImage`. Under `.ci/with-engine` it is a second engine, and really stops. A developer's own
 * engine is not ours to stop, so there it is a proxy, whose connections are cut.
 */
export async function stoppableEngine() {
  const { host, stop } = process.env.TALLYPROOF_THROWAWAY_ENGINE
    ? await secondEngine()
    : await proxiedEngine();
  onTestFinished(stop);
  return { env: { ...process.env, DOCKER_HOST: host }, stop };
}

async function secondEngine() {
  const script = spawn(withEngine, ["--node-only", "sh", "-c", 'echo "$DOCKER_HOST"; cat'], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(script, "exit");
  for await (const host of createInterface({ input: script.stdout })) {
    const stop = async () => {
      script.stdin.end();
      await exited;
    };
    return { host, stop };
  }
  throw new Error("The second engine did not start.");
}

/** Joins a connection to the tests' engine, and returns the connection to that. */
export function forwardToEngine(client: Socket) {
  const target = resolveEndpoint(process.env).connection;
  const engine = connect({
    ...target,
    path: target.socketPath,
    allowHalfOpen: true,
  } as NetConnectOpts);
  client.on("error", () => engine.destroy()).pipe(engine);
  engine.on("error", () => client.destroy()).pipe(client);
  return engine;
}

/** Answers a request in the engine's place, or gives `undefined` to pass it on. */
type Intercept = (requestLine: string) => { status: number; body: object } | undefined;

/** Makes the engine look like Docker 20.10. */
export const withoutBuildKit: Intercept = (line) => {
  if (line.startsWith("GET /version")) return { status: 200, body: { ApiVersion: "1.41" } };
  return undefined;
};

/** The `env` of the tests' engine as seen through a proxy that answers some requests itself. */
export async function engineBehind(intercept: Intercept) {
  const { host, stop } = await proxiedEngine(intercept);
  // Test hooks run last first, so a sandbox made later closes while this still stands.
  onTestFinished(stop);
  return { ...process.env, DOCKER_HOST: host };
}

async function proxiedEngine(intercept?: Intercept) {
  const folder = mkdtempSync(join(tmpdir(), "engine-"));
  const sockets: Socket[] = [];
  const proxy = createServer({ allowHalfOpen: true }, (client) => {
    sockets.push(client.on("error", () => undefined));
    client.once("data", (head) => {
      const reply = intercept?.(String(head));
      if (reply) client.end(`HTTP/1.0 ${reply.status} -\r\n\r\n${JSON.stringify(reply.body)}\n`);
      else forwardToEngine(client).write(head);
    });
  });
  await once(proxy.listen(join(folder, "docker.sock")), "listening");
  const stop = async () => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
    rmSync(folder, { recursive: true, force: true });
  };
  return { host: `unix://${folder}/docker.sock`, stop };
}
