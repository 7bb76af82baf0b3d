import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { docker, forwardToEngine, stoppableEngine, testSandbox } from "../../test/engine.js";
import { answerOf, imageOf, SERVE, submission } from "../../test/submissions.js";

const ourFault = { name: "InfrastructureError" };

test("when the engine stops, nothing that was running is blamed", async () => {
  const engine = await stoppableEngine();
  const sandbox = testSandbox({ env: engine.env });
  const image = await imageOf(sandbox, SERVE);
  const workspace = await sandbox.open(image);
  const cutShort = Promise.allSettled([
    sandbox.run(image),
    workspace.exec(["sleep", "600"]),
    sandbox.build(submission("RUN sleep 600")),
  ]);
  const service = await sandbox.start(image);
  await expect.poll(() => answerOf(service.url), { timeout: 60_000 }).toBe("up");

  await engine.stop();
  expect(await cutShort).toMatchObject(Array(3).fill({ reason: ourFault }));
  await expect(service.fault()).rejects.toMatchObject(ourFault);
  await service.stop();
});

test("when its own containers are lost, it says so, and a new build starts afresh", async () => {
  const sandbox = testSandbox();
  const service = await sandbox.start(await imageOf(sandbox, SERVE));
  const ours = (filter: string) => docker(["ps", "--quiet", "--filter", filter]);
  const [newest] = await ours("label=tallyproof.session");
  const [session] = await docker([
    "inspect",
    "-f",
    '{{index .Config.Labels "tallyproof.session"}}',
    newest,
  ]);
  await docker(["rm", "--force", ...(await ours(`label=tallyproof.session=${session}`))]);

  await expect(service.fault()).rejects.toMatchObject({ code: "ENGINE_INTERRUPTED" });
  expect((await sandbox.run(await imageOf(sandbox, "CMD true"))).exitCode).toBe(0);
});

test("an engine behind TLS is used with the client's certificate", async () => {
  const folder = mkdtempSync(join(tmpdir(), "certificates-"));
  const selfSigned = `req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem -addext subjectAltName=IP:127.0.0.1`;
  execFileSync("openssl", selfSigned.split(" "), { cwd: folder, stdio: "ignore" });
  copyFileSync(join(folder, "cert.pem"), join(folder, "ca.pem"));
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(folder, name)));
  const options = { key, cert, ca: cert, requestCert: true, allowHalfOpen: true };
  const proxy = createServer(options, forwardToEngine);
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    proxy.close();
    rmSync(folder, { recursive: true });
  });

  const DOCKER_HOST = `tcp://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const env = { ...process.env, DOCKER_HOST, DOCKER_TLS_VERIFY: "1", DOCKER_CERT_PATH: folder };
  const sandbox = testSandbox({ env });
  const result = await sandbox.run(await imageOf(sandbox, "CMD cat"), { stdin: "far away" });
  expect(String(result.stdout)).toBe("far away");
});
