import { expect, onTestFinished, test } from "vitest";
import { startListener } from "../../../sandbox/src/conformance/kit.js";
import {
  docker,
  engineBehind,
  engineContents,
  nodeImage,
  testSandbox,
  withoutBuildKit,
} from "../../test/engine.js";
import { answerOf, imageOf, submission } from "../../test/submissions.js";

const patiently = { timeout: 60_000 };

/** Lines whose first is carried out by a base image, out of sight of the Dockerfile's checks. */
const inheriting = (lines: string) =>
  `FROM ${nodeImage} AS base\nONBUILD ${lines.replace("\n", "\nFROM base\n")}`;

test("the digest is the engine's, and the image holds just what was handed in", async () => {
  const sandbox = testSandbox({ buildArgs: { A: "sandbox", B: "sandbox" } });
  const lines =
    'ARG A\nARG B\nCOPY . /s\nRUN echo "$A $B" > /args\nCMD cat /args /s/Dockerfile; ls -A /s';
  const image = await imageOf(sandbox, lines, { empty: "" }, { args: { B: "build" } });
  expect(await docker(["images", "--quiet", "--no-trunc"])).toContain(image.digest);
  expect(String((await sandbox.run(image)).stdout)).toBe(
    `sandbox build\nFROM ${nodeImage}\n${lines}\nDockerfile\nempty\n`,
  );
});

test("a failed or overlong build is the submission's fault, and leaves nothing", async () => {
  const before = await engineContents();
  const sandbox = testSandbox();
  const stages = `LABEL tallyproof.session=mine\nFROM ${nodeImage}\nRUN echo the reason; exit 3`;
  expect(await sandbox.build(submission(stages))).toMatchObject({
    fault: { owner: "submission", code: "build-failed" },
    log: expect.stringContaining("\nthe reason\n"),
  });
  expect(await sandbox.build(submission("RUN sleep 600"), { timeoutMs: 1500 })).toMatchObject({
    fault: { owner: "submission", code: "build-timeout" },
  });
  expect(await sandbox.build(submission("COPY absent /"))).toMatchObject({
    fault: { code: "build-failed", message: expect.stringContaining("absent") },
  });
  expect(await sandbox.build(submission("ENV"))).toMatchObject({ fault: { code: "build-failed" } });
  await sandbox.close();
  expect(await engineContents()).toEqual(before);
});

test("a modern Dockerfile builds, and leaves no cache for the next", async () => {
  const before = await engineContents();
  const sandbox = testSandbox();
  const Dockerfile = `# syntax=docker/dockerfile:1
FROM --platform=$BUILDPLATFORM ${nodeImage} AS made
ARG TARGETOS
RUN --mount=type=cache,target=/cache --mount=type=secret,id=token \\
    --mount=type=bind,source=note,target=/note <<EOF
# A comment, and then an instruction's name.
FROM=$(cat /note)
echo $FROM $TARGETOS $(ls /cache /run/secrets) > /made
touch /cache/planted
EOF
FROM ${nodeImage}
COPY --link --from=made /made /made
COPY --chmod=755 <<-"EOF" /start
	#!/bin/sh
	cat /made; ls /note /cache
	EOF
CMD ["/start"]`;
  const build = () => imageOf(sandbox, "", { Dockerfile, note: "bound" });
  for (const image of [await build(), await build()]) {
    expect(String((await sandbox.run(image)).stdout)).toBe("bound linux /cache:\n");
  }
  await sandbox.close();
  expect(await engineContents()).toEqual(before);
});

test("a step that only BuildKit can run is held to the build's memory", async () => {
  const taking = (mb: number) =>
    submission(`RUN --mount=type=tmpfs,target=/t node -e "Buffer.alloc(${mb}e6, 1)"`);
  const sandbox = testSandbox({ buildMemoryMb: 128 });
  expect((await sandbox.build(taking(20))).ok).toBe(true);
  expect(await sandbox.build(taking(200))).toMatchObject({
    fault: { code: "build-failed", message: expect.stringMatching(/memory|137/) },
  });
});

test("with no network, not even a base image's ADD fetches anything", async () => {
  const listener = await startListener();
  onTestFinished(listener.close);
  const built = await testSandbox().build(submission(inheriting(`ADD ${listener.url}/x /x\n`)));
  expect(built).toMatchObject({ fault: { message: expect.stringContaining("denied by policy") } });
  expect(listener.connections()).toBe(0);
});

test("an engine without BuildKit builds what it can, and is itself at fault for the rest", async () => {
  const before = await engineContents();
  const sandbox = testSandbox({ env: await engineBehind(withoutBuildKit) });
  const image = await imageOf(sandbox, "COPY . /s\nRUN ls -A /s > /list\nCMD cat /list");
  expect(String((await sandbox.run(image)).stdout)).toBe("Dockerfile\n");
  expect(await sandbox.build(submission("RUN exit 3"))).toMatchObject({
    fault: { code: "build-failed" },
  });
  await expect(
    sandbox.build(submission("RUN --mount=type=cache,target=/c true")),
  ).rejects.toMatchObject({
    name: "InfrastructureError",
    code: "BUILDKIT_UNAVAILABLE",
  });
  await sandbox.close();
  expect(await engineContents()).toEqual(before);
});

test("a build has no network interface but its loopback", async () => {
  const built = await testSandbox().build(
    submission("RUN node -p 'Object.keys(os.networkInterfaces())'"),
  );
  expect(built.log).toContain("[ 'lo' ]");
});

test("an image needs no shell and no node on its path to serve", async () => {
  const sandbox = testSandbox();
  const image = await imageOf(
    sandbox,
    `RUN mv "$(command -v node)" /server && rm /bin/sh
    CMD ["/server", "-e", "http.createServer((_, r) => r.end('up')).listen(8080, '0.0.0.0')"]`,
  );
  const service = await sandbox.start(image);
  await expect.poll(() => answerOf(service.url), patiently).toBe("up");
});

test("an image cannot undo the limits with USER or VOLUME", async () => {
  const sandbox = testSandbox();
  const image = await imageOf(
    sandbox,
    inheriting(`VOLUME /inherited /tmp
    RUN mkdir -m 777 /data && echo kept > /data/seed
    USER root
    VOLUME /data
    CMD id -u; cat /data/seed; touch /tmp/x /data/x /inherited/x`),
  );
  const { stdout, stderr } = await sandbox.run(image);
  expect(String(stdout)).toBe("65532\nkept\n");
  const denied = String(stderr).match(/\/\w+\/x(?=.*Read-only file system)/g);
  expect(denied).toEqual(["/data/x", "/inherited/x"]);
});

test.each([
  ["has no command", "ENTRYPOINT []\nCMD []"],
  ["names a missing program", 'ENTRYPOINT ["absent"]'],
  ["mounts over /proc", inheriting("VOLUME /proc/1\nCMD true")],
  ["has a file for /tmp", "RUN rm -r /tmp && touch /tmp\nCMD true"],
])("an image that %s has crashed, by its own fault", async (_, lines) => {
  const sandbox = testSandbox();
  const { fault } = await sandbox.run(await imageOf(sandbox, lines));
  expect(fault).toMatchObject({ owner: "submission", code: "crash" });
});

test("an image is not blamed for limits that the engine cannot set", async () => {
  const sandbox = testSandbox();
  const running = sandbox.run(await imageOf(sandbox, "CMD true"), { limits: { openFiles: 4e9 } });
  await expect(running).rejects.toMatchObject({ name: "InfrastructureError" });
});
