import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "@commander-js/extra-typings";
import type { Sandbox } from "@tallyproof/sandbox";
import { expect, test } from "vitest";
import { runCommand, scratchFolder } from "../test/run-command.js";
import type { CliCommand } from "./command.js";
import { addSandboxOptions, withSandbox } from "./sandbox-option.js";

function commandThat(work: (sandbox: Sandbox) => Promise<unknown>): CliCommand {
  return (context) =>
    addSandboxOptions(new Command("try")).action(async (options) => {
      const result = await withSandbox(options, context, work);
      context.finish({ json: { result, options }, text: () => "" });
    });
}

const naming = commandThat(async ({ name }) => name);

test("Docker is the default, with no build network and no warning", async () => {
  const { json, stderr } = await runCommand(naming, ["try", "--json"], { env: {} });
  expect(json()).toEqual({ result: "docker", options: { sandbox: "docker", json: true } });
  expect(stderr).toBe("");
});

test("local warns that it isolates nothing", async () => {
  const { json, stderr } = await runCommand(naming, ["try", "--sandbox", "local", "--json"]);
  expect(json().result).toBe("local");
  expect(stderr).toContain("isolates nothing");
});

test("build arguments add up", async () => {
  const args = ["try", "--build-arg", "A=x=1", "--build-arg", "B=", "--json"];
  const { json } = await runCommand(naming, args, { env: {} });
  expect(json().options.buildArg).toEqual({ A: "x=1", B: "" });
});

test.each([
  ["--sandbox", "none", "docker, kubernetes, local"],
  ["--sandbox", "kubernetes", "needs a registry"],
  ["--cluster", "a.json", "without --sandbox kubernetes"],
  ["--build-arg", "A", "Pass NAME=VALUE."],
])("%s %s is bad input", async (option, value, advice) => {
  const { code, stderr } = await runCommand(naming, ["try", option, value]);
  expect(code).toBe(2);
  expect(stderr).toContain(advice);
});

test.each([
  ['\uFEFF{\r\n// Ours.\r\n"repository": "registry.invalid/a",\r\n}', "", '"kubernetes"'],
  ['{"repository": "registry.invalid/a", "maxruns": 5}', "", "maxruns"],
  ['{"repository": "registry.invalid/a", "maxRuns": 0}', "", "maxRuns is 0"],
  ['{"repository": "registry.invalid/a:latest"}', "", "with no tag"],
  ['{"repository": "registry.invalid/a"}', "secret", "is not USER:PASSWORD"],
])("the cluster %j, with the login %j, gives %s", async (text, login, words) => {
  const file = join(scratchFolder(), "cluster.jsonc");
  writeFileSync(file, text);
  const args = ["try", "--sandbox", "kubernetes", "--cluster", file, "--json"];
  const { json } = await runCommand(naming, args, { env: { TALLYPROOF_REGISTRY_LOGIN: login } });
  expect(json().error?.message ?? JSON.stringify(json().result)).toContain(words);
});

test("no engine is our fault", async () => {
  const env = { DOCKER_HOST: `unix://${join(scratchFolder(), "absent.sock")}` };
  const building = commandThat((sandbox) => sandbox.build([]));
  const { code, stderr } = await runCommand(building, ["try"], { env });
  expect(code).toBe(3);
  expect(stderr).toContain("Start Docker");
});

test("Ctrl-C ends what is running", async () => {
  const interrupt = new AbortController();
  const sleeping = commandThat(async (sandbox) => {
    const built = await sandbox.build([]);
    if (!built.ok) throw new Error(built.fault.message);
    const running = (await sandbox.open(built.image)).exec(["sleep", "600"]);
    interrupt.abort();
    return running;
  });
  const args = ["try", "--sandbox", "local"];
  expect((await runCommand(sleeping, args, { interrupt: interrupt.signal })).code).toBe(130);
});
