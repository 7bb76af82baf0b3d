import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { docker, engineContents, nodeImage, testSandbox } from "../test/engine.js";
import { answerOf, imageOf, SERVE } from "../test/submissions.js";

const patiently = { timeout: 60_000 };

/** Another process, which builds an image and then does `work` with it. */
async function otherProcess(work: string) {
  const program = `
    import { dockerSandbox } from "${new URL("../dist/index.js", import.meta.url)}";
    const sandbox = dockerSandbox();
    const bytes = Buffer.from(${JSON.stringify(`FROM ${nodeImage}\n${SERVE}`)});
    const { image } = await sandbox.build([{ path: "Dockerfile", bytes }]);
    ${work}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  const exited = once(child, "exit");
  const said = String(await once(child.stdout, "data")).trim();
  return { child, exited, said };
}

test("closing leaves no container, network, volume or image", async () => {
  const before = await engineContents();
  const sandbox = testSandbox();
  const image = await imageOf(
    sandbox,
    `FROM ${nodeImage} AS base\nONBUILD VOLUME /data\nFROM base\n${SERVE}`,
  );
  await sandbox.start(image);
  const workspace = await sandbox.open(image);
  // A copy that is never finished holds the engine's lock on its container.
  await workspace.copyIn("/app", [
    { path: "a", bytes: new Uint8Array(1) },
    { path: "b", bytes: new Uint8Array(9e6) },
  ]);
  await workspace.copyOut("/app")[Symbol.asyncIterator]().next();
  expect((await engineContents()).length).toBeGreaterThan(before.length);
  await sandbox.close();
  expect(await engineContents()).toEqual(before);
});

test("Ctrl-C cleans up, and then ends the process as it would have", async () => {
  const before = await engineContents();
  const { child, exited } = await otherProcess(`
    console.log((await sandbox.start(image)).url);
    await sandbox.run(image);`);
  child.kill("SIGINT");
  expect(await exited).toEqual([null, "SIGINT"]);
  expect(await engineContents()).toEqual(before);
});

test("a program that forgets to close still ends, and cleans up", async () => {
  const before = await engineContents();
  const { exited } = await otherProcess("console.log(image.digest);");
  expect(await exited).toEqual([0, null]);
  expect(await engineContents()).toEqual(before);
});

test("the next run removes what a killed process left, and spares a live one's", async () => {
  const before = await engineContents();
  const { child, exited, said } = await otherProcess(
    "console.log((await sandbox.start(image)).url);",
  );
  async function anotherRun() {
    const sandbox = testSandbox();
    await imageOf(sandbox, "");
    await sandbox.close();
  }
  const whileAlive = await engineContents();
  await anotherRun();
  expect(await engineContents()).toEqual(whileAlive);
  await expect.poll(() => answerOf(said), patiently).toBe("up");

  child.kill("SIGKILL");
  await exited;
  const leases = () => docker(["ps", "--all", "--quiet", "--filter", "name=tallyproof-lease"]);
  await expect.poll(leases, patiently).toEqual([]);
  expect(await engineContents()).not.toEqual(before);
  await anotherRun();
  expect(await engineContents()).toEqual(before);
});
