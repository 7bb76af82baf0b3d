import { cpSync, readFileSync } from "node:fs";
import { generateDataset, publicPack } from "@tallyproof/dataset-generator";
import { expect, test } from "vitest";
import { shellTaskTree, writeTree } from "../../../patch-tasks/test/patch-kit.js";
import { builtCli } from "../../test/built-cli.js";
import { example } from "../../test/run-harness.js";
import { everythingIn, skilled, smallHarness, subnetProject } from "../../test/subnet-kit.js";

const sealed = (name: string, path: string, sealedUntil = "2100-01-01T00:00:00Z") => ({
  assets: { [name]: { path, sealedUntil } },
});

test.for([
  ["pack", { ...publicPack(), name: "marker" }],
  ["dataset", generateDataset({ seed: "marker", size: "small" })],
])("a real harness is scored on a sealed %s, which is then revealed", async ([name, content]) => {
  const settings = smallHarness();
  const subnet = subnetProject(settings);
  writeTree({ "secret.json": JSON.stringify(content) }, subnet.path());
  subnet.configure({ policy: sealed(name, "secret.json") });
  const filter = (path: string) => !path.endsWith("node_modules");
  cpSync(example("memory-harness"), subnet.path("submissions/kit"), { recursive: true, filter });
  await subnet.sign("kit");

  expect((await subnet.round("--json")).json().submissions[0].score).toBeGreaterThan(0);
  expect((await subnet.round()).stderr).not.toContain("is not the ledger's");
  expect(everythingIn(subnet.out) + subnet.printed.join()).not.toContain("marker");
  expect(await subnet.cli("verify", subnet.out)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^SEALED\./),
  });
  expect(await subnet.ledger("reveal")).toMatchObject({ code: 2 });

  subnet.configure();
  await subnet.ledger("policy");
  expect((await subnet.ledger("reveal")).stdout).toContain(`reveals ${name}`);
  expect((await subnet.verify()).json()).toMatchObject({
    verdict: "verified",
    checked: { scores: 1 },
  });
});

test("a sealed pool of tasks is run from the asset, and its outcomes come out with it", async () => {
  const params = { stages: [{ name: "validators", problems: 1, validators: 1 }], model: null };
  const policy = { challenge: "patch@1", params, ...sealed("tasks", "pool") };
  const subnet = subnetProject({ policy, plugins: [] });
  writeTree(shellTaskTree({}), subnet.path("pool/marker"));
  await subnet.enter("idle", { "tallyproof.json": '{"command": "true"}' });
  expect((await subnet.round("--json")).json().status).toBe("closed");
  expect(everythingIn(subnet.out)).not.toContain("marker");
  expect((await subnet.verify()).json().verdict).toBe("sealed");

  subnet.configure({ policy: { assets: {} }, tasks: "pool" });
  await subnet.ledger("policy");
  await subnet.ledger("reveal");
  expect((await subnet.verify()).json()).toMatchObject({
    verdict: "verified",
    checked: { scores: 1 },
  });
});

test("an overdue reveal is named, and fails the command", async () => {
  const subnet = subnetProject({ policy: sealed("bank", "bank.csv", "2020-01-01T00:00:00Z") });
  writeTree({ "bank.csv": "question,answer\n" }, subnet.path());
  await subnet.round();
  const { code, stdout } = await subnet.cli("verify", subnet.out);
  expect([code, stdout]).toEqual([1, expect.stringContaining("bank WAS DUE by 2020-01-01")]);
});

test("a plug-in that imports our packages loads where only the command is", async () => {
  const subnet = subnetProject();
  const plugin = readFileSync(subnet.plugin, "utf8").replace(
    "({ score })",
    "({ score: round6(score) })",
  );
  writeTree(
    {
      "skill.mjs": `import { round6 } from "./maths.mjs";\n${plugin}`,
      "maths.mjs": 'export { round6 } from "@tallyproof/core";',
    },
    subnet.path(),
  );
  await subnet.enter("ada", skilled(0.5, "ada"));
  await builtCli(subnet.path(), ["round", subnet.config, "--out", subnet.out]);
  const audit = await builtCli(subnet.path(), [
    "verify",
    "public",
    "--plugin",
    "skill.mjs",
    "--json",
  ]);
  expect(audit.json()).toMatchObject({ verdict: "verified", checked: { scores: 1 } });
});
