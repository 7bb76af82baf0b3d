import { expect, test } from "vitest";
import { userBundle } from "./user-bundle.js";

test("gradeMemoryCase brings no third-party code with it", async () => {
  const { packages } = await userBundle('export { gradeMemoryCase } from "@tallyproof/grader";');
  expect(packages).toEqual(["core", "grader"]);
});

test("the whole grader needs nothing of Node, and of ours only core", async () => {
  const { packages } = await userBundle('export * from "@tallyproof/grader";');
  expect(packages).toEqual(expect.arrayContaining(["core", "grader"]));
  for (const name of ["dataset-generator", "runner", "sandbox-docker", "seedrandom"]) {
    expect(packages).not.toContain(name);
  }
});

test("a package that does need Node cannot be bundled this way", async () => {
  await expect(userBundle('export * from "@tallyproof/runner";')).rejects.toThrow(
    "Could not resolve",
  );
});
