import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually, filesOf, printed, startListener } from "../conformance/kit.js";
import type { BuildOptions } from "../sandbox.js";
import { localSandbox } from "./local-sandbox.js";

async function run(texts: Record<string, string>, options?: BuildOptions) {
  const sandbox = localSandbox();
  onTestFinished(() => sandbox.close());
  const built = await sandbox.build(filesOf(texts), options);
  if (!built.ok) throw new Error(built.fault.message);
  return sandbox.run(built.image);
}

test.each([
  '{"command": "echo a && echo b"}',
  '\uFEFF{\r\n  "command": ["printf", "a\\\\nb"],\r\n  "name": "mine"\r\n}\r\n',
  '{"format": "tallyproof/submission-manifest", "formatVersion": 1, "command": "echo a; echo b"}',
])("runs the manifest %j", async (manifest) => {
  expect(printed(await run({ "tallyproof.json": manifest }))).toBe("a\nb");
});

test.each([
  ["{}", "tallyproof.json: command is missing."],
  ['{"command": 3}', 'expected a command such as "node server.js"'],
  ['{"command": " "}', "tallyproof.json: command is wrong"],
  ['{"command": "x", "formatVersion": 2}', "Upgrade tallyproof."],
])("the manifest %s fails the build", async (manifest, message) => {
  await expect(run({ "tallyproof.json": manifest })).rejects.toThrow(message);
});

test("with no manifest, the fault says what to add", async () => {
  expect((await run({ Dockerfile: "FROM x" })).fault?.message).toContain(
    'Add one such as {"command"',
  );
});

test("the packages installed above the origin can be imported", async () => {
  const project = mkdtempSync(join(tmpdir(), "project-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  mkdirSync(join(project, "node_modules"));
  writeFileSync(join(project, "node_modules/lent.js"), "console.log('found')");
  const texts = { "tallyproof.json": '{"command": "node a.cjs"}', "a.cjs": "require('lent')" };
  expect(printed(await run(texts, { origin: join(project, "agent") }))).toBe("found");
  expect(existsSync(join(project, "node_modules/lent.js"))).toBe(true);
});

test("the copy that a command ran in is removed, read-only folders and all", async () => {
  const command = "mkdir locked && touch locked/x && chmod 500 locked && pwd";
  const folder = printed(await run({ "tallyproof.json": JSON.stringify({ command }) }));
  expect(folder).toContain("tallyproof-");
  expect(existsSync(folder)).toBe(false);
});

test.each(["SIGINT", "SIGKILL"] as const)("nothing outlives a parent's %s", async (signal) => {
  const listener = await startListener();
  onTestFinished(listener.close);
  const hold = `node -e "net.connect(${listener.port}, '127.0.0.1')"`;
  const program = `
    import { localSandbox } from "${new URL("../../dist/index.js", import.meta.url)}";
    const sandbox = localSandbox();
    const workspace = await sandbox.open((await sandbox.build([])).image);
    console.log(workspace.path("/"));
    await workspace.exec(["sh", "-c", ${JSON.stringify(`${hold} & ${hold}`)}]);`;
  const parent = spawn(process.execPath, ["--input-type=module", "-e", program], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const root = String(await once(parent.stdout, "data")).trim();
  await eventually("both children to connect", () => listener.open() === 2);
  expect(existsSync(root)).toBe(true);

  parent.kill(signal);
  await eventually("both children to end", () => listener.open() === 0);
  await eventually("the folder to go", () => !existsSync(root));
});
