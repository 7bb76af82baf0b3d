import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { builtCli, startCli } from "../../test/built-cli.js";
import { scratchFolder } from "../../test/run-command.js";
import { skilled, subnetProject } from "../../test/subnet-kit.js";
import { writeTree } from "../../../patch-tasks/test/patch-kit.js";

test("a practice keeper takes an upload, shows the viewer, and hears its owner by URL", async () => {
  const { path, config, out, configure, cli } = subnetProject();
  const keeper = startCli(path(), [
    "serve",
    config,
    "--out",
    out,
    "--port",
    "0",
    "--poll-seconds",
    "0.2",
  ]);
  onTestFinished(() => void keeper.kill("SIGKILL"));
  let url;
  for await (const line of createInterface(keeper.stderr)) {
    const entry = JSON.parse(line);
    url ??= entry.url;
    if (entry.event === "round-closed") break;
  }
  keeper.stderr.resume();

  const home = scratchFolder();
  writeTree(skilled(0.5, "ada"), join(home, "ada"));
  await cli("ledger", "key", join(home, "me.json"));
  const submitted = await builtCli(home, ["submit", "ada", url, "--key", "me.json", "--no-wait"]);
  expect(submitted.stdout).toContain("is record 4");
  expect(await (await fetch(url)).text()).toContain("ledger.jsonl");

  const owner = (...args: string[]) => cli("ledger", ...args, "--config", config);
  expect((await owner("ban", url, "ada", "--reason", "A test.")).stdout).toContain("Record 5 bans");
  configure({ policy: { deadlineHours: 2 } });
  expect((await owner("policy", url)).stdout).toContain("Record 6 holds policy");
});
