import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { engineContents, nodeImage } from "../../../sandbox-docker/test/engine.js";
import { example } from "../../test/run-harness.js";
import { each, smallHarness, subnetProject } from "../../test/subnet-kit.js";

test("a round in Docker pays a harness, fails a bad build and leaves nothing behind", async () => {
  const before = await engineContents();
  const subnet = subnetProject({
    ...smallHarness({ limits: { memoryMb: 512 } }),
    sandbox: undefined,
  });
  const filter = (path: string) => !path.endsWith("node_modules");
  cpSync(example("memory-harness"), subnet.path("submissions/honest"), { recursive: true, filter });
  await subnet.sign("honest");
  await subnet.enter("unbuildable", { Dockerfile: `FROM ${nodeImage}\nRUN exit 1\n` });

  const round = await subnet.round("--build-arg", `NODE_IMAGE=${nodeImage}`, "--json");

  expect(round.stderr).not.toContain("isolates nothing");
  expect(each(round.json(), "reason")).toEqual({ honest: "champion", unbuildable: "build-failed" });
  expect((await subnet.verify()).json().verdict).toBe("verified");
  expect(await engineContents()).toEqual(before);
});
