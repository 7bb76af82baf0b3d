import { expect, test } from "vitest";
import { runCommand } from "../../test/run-command.js";
import { subnetProject } from "../../test/subnet-kit.js";
import { serveCommand } from "./serve.js";

test("a practice keeper that is given a host does not run uploads in the config's local sandbox", async () => {
  const { config, out } = subnetProject();
  const flags = ["--out", out, "--host", "127.0.0.1", "--port", "0", "--json"];
  const served = await runCommand(serveCommand, ["serve", config, ...flags]);
  expect(served.json().error.code).toBe("UNSAFE_SANDBOX");
});
