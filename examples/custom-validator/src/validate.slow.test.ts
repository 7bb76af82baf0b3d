import { fileURLToPath } from "node:url";
import { localSandbox } from "@tallyproof/sandbox";
import { expect, onTestFinished, test } from "vitest";
import { validate } from "./validate.js";

test("pays a harness and not its copy, and the audit agrees", async () => {
  const harness = fileURLToPath(new URL("../../memory-harness", import.meta.url));
  const sandbox = localSandbox();
  onTestFinished(() => sandbox.close());

  const { summary, audit } = await validate([harness, harness], sandbox);

  expect(summary.submissions).toMatchObject([
    { reason: "champion", weight: 1 },
    { reason: "copy", weight: 0 },
  ]);
  expect(summary.payload).toMatchObject({ status: "ready", payload: { weights: [65_535] } });
  expect(audit).toMatchObject({ verdict: "verified", checked: { scores: 4 } });
});
