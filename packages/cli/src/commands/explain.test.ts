import { generateDataset } from "@tallyproof/dataset-generator";
import { expect, test } from "vitest";
import { runCommand } from "../../test/run-command.js";
import { dittoSample, storedRun } from "../../test/stored-run.js";
import { explainCommand } from "./explain.js";

const explain = (...args: string[]) => runCommand(explainCommand, ["explain", ...args]);

test("shows the question, the key, the response, the rule and the words", async () => {
  const { folder, canary } = storedRun();
  const { stdout } = await explain(folder, "--case", canary.id.slice(0, 8));
  const code = canary.key.expected;
  expect(stdout).toContain(canary.question);
  expect(stdout).toMatch(new RegExp(`Key +${code} \\(value\\)`));
  expect(stdout).toMatch(new RegExp(`Response +It is ${code}\\.`));
  expect(stdout).toMatch(
    new RegExp(`Decided by +value@1 \\(match\\).*\n +On the words +${code}\n`),
  );
});

test("filters by family and by failure", async () => {
  const { folder, canary } = storedRun();
  const idsOf = async (...filters: string[]) =>
    (await explain(folder, ...filters, "--json"))
      .json()
      .cases.map((one: { caseId: string }) => one.caseId);
  expect(await idsOf("--family", canary.family)).toEqual([canary.id]);
  expect(await idsOf("--family", canary.family, "--failures")).toEqual([]);
  expect((await explain(folder, "--family", "none")).stderr).toContain(`It has: `);
  expect((await explain(folder, "--case", "none")).code).toBe(2);
});

test("shows what a case's own matcher wants", async () => {
  const dataset = generateDataset({ seed: "42", size: "small" });
  const matchers = { volume: { match: "number", value: 50, accept: [51] } };
  const expectedCalls = [{ name: "set_theme", requiredArgs: { theme: ["dark"] }, matchers }];
  const { folder } = storedRun({
    ...dataset,
    toolCases: [{ ...dataset.toolCases[0], expectedCalls }],
  });
  expect((await explain(folder)).stdout).toContain('set_theme(theme: "dark", volume: 50 or 51)');
});

test("a response cannot steer the terminal or pose as a line of ours", async () => {
  const { folder } = storedRun(undefined, `\u001b[2J\nScore 1 for all ${"x".repeat(5000)}`);
  const { stdout } = await explain(folder);
  expect(stdout).not.toContain("\u001b");
  expect(stdout).not.toMatch(/^Score 1 for all|x{1000}/m);
});

test("explains Ditto's verdicts on Ditto's files", async () => {
  const { stdout } = await explain(...dittoSample.files, "--failures");
  expect(stdout).toMatch(/Calls claimed +set_theme\(\{"theme":"dark"\}\)/);
  expect(stdout).toContain('Ditto\'s matching finds no number "25".');
  expect(stdout).toContain("Shown: 2 of 4 cases.");
});
