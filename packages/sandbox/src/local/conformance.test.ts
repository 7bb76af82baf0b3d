import { afterAll, expect, test } from "vitest";
import { sandboxConformance } from "../conformance/suite.js";
import { localSandbox } from "./local-sandbox.js";

const suite = sandboxConformance(localSandbox);
afterAll(suite.close);
for (const { name, run } of suite.checks) test(name, run);

test("the suite catches an adapter that only claims to isolate", async () => {
  const pretender = sandboxConformance(() => ({ ...localSandbox(), isolated: true }));
  const check = pretender.checks.find(({ name }) => name.includes("no other listener"));
  await expect(check?.run()).rejects.toThrow("It reached http://127.0.0.1:");
  await pretender.close();
});
