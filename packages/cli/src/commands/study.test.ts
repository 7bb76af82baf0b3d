import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { honestResponder } from "@tallyproof/study";
import { expect, test } from "vitest";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { simulatedRuns } from "../../test/simulated-runs.js";
import { studyCommand } from "./study.js";

const study = (...args: string[]) => runCommand(studyCommand, ["study", ...args]);

function saved(name: string, content: string): string {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

const question = "Where do I live?";
const text = "Ghent, not Porto.";
const ours = {
  case: { question, key: { kind: "value", expected: "Ghent", decoys: ["Porto"] } },
  response: { text },
};
const dittos = {
  case: { id: "c", question, expected_answer: "Ghent", distractor_answers: ["Porto"] },
  response: { final_text: text },
};
const labels = (line: object) =>
  saved("labels.jsonl", JSON.stringify({ id: "x", ...line, correct: true }));

test("simulates noise, families and cheats", async () => {
  const { code, stdout } = await study("--size", "small", "--seeds", "2", "--bench-version", "1");
  expect(code).toBe(0);
  expect(stdout).toMatch(/^memory +canary +10 /m);
  expect(stdout).toMatch(/^honest-0.75 +2 +0\.\d{3} ± 0\.\d{3}/m);
  expect(stdout).toMatch(/^echo-question +memory +0\.000/m);
  expect(stdout).toContain("2 seeds, small, generator version 1");
});

test("takes each folder of real runs as one harness", async () => {
  const folders = [0.4, 0.9].map((ability) => simulatedRuns(honestResponder(ability), ["1", "2"]));
  const { noise, families } = (await study(...folders, "--json")).json();
  expect(noise).toMatchObject(folders.map((name) => ({ name, seeds: 2 })));
  expect(families).toContainEqual(expect.objectContaining({ family: "canary", cases: 4 }));
});

test.each([
  ["our", ours],
  ["Ditto's", dittos],
])("measures a ruleset against labels with %s field names", async (_, line) => {
  expect((await study("--labels", labels(line))).stdout).toContain("Right answer rejected: x");
  const fork = ["--ruleset", "excuse-rejected-decoys", "--baseline", "default"];
  expect((await study("--labels", labels(line), ...fork, "--json")).json()).toMatchObject({
    agreed: 1,
    baseline: { ruleset: { id: "default@1" }, agreed: 0, fixed: ["x"], broken: [] },
  });
});

test("bad input is the user's to mend, a plug-in's bug included", async () => {
  const kind = '{ id: "value@2", name: "value", grade() { throw new Error("oops"); } }';
  const plugin = saved(
    "bug.mjs",
    `export default { rulesets: [{ id: "bug@1", extends: "default", kinds: [${kind}] }] };`,
  );
  const refusals: [string[], string][] = [
    [["--seeds", "0"], "--seeds is 0"],
    [["--baseline", "default"], "no effect without --labels"],
    [["--labels", labels(ours), "--seeds", "2"], "choose what is simulated"],
    [["--labels", labels(ours), "runs"], "not both"],
    [["--labels", saved("none.jsonl", "\n")], "none.jsonl is empty"],
    [["--labels", saved("list.json", "[\n{}\n]")], "list.json is not JSON Lines"],
    [["--plugin", plugin, "--ruleset", "bug", "--size", "small"], "rule threw: oops"],
  ];
  for (const [args, message] of refusals) {
    expect(await study(...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  }
});
