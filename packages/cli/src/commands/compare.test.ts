import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@tallyproof/core";
import { honestResponder, perfectResponder, type Responder } from "@tallyproof/study";
import { describe, expect, test } from "vitest";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { simulatedRuns } from "../../test/simulated-runs.js";
import { compareCommand } from "./compare.js";

const compare = (...args: string[]) => runCommand(compareCommand, ["compare", ...args]);

describe("two harnesses", () => {
  test("folders are paired by seed, and what has no partner is named", async () => {
    const weak = simulatedRuns(honestResponder(0.5), ["1", "2", "3", "4"]);
    const strong = simulatedRuns(perfectResponder, ["1", "2", "3"]);
    mkdirSync(join(strong, "crashed"));
    const { code, stdout, stderr } = await compare(weak, strong);
    expect(code).toBe(0);
    expect(stdout).toContain("B is ahead by more than chance explains, over 3 common seeds.");
    expect(stdout).toContain("Left out seed 4 of A");
    expect(stderr).toContain("crashed: it has no transcript.json");
  });

  test("a run's folder equals its report", async () => {
    const run = join(simulatedRuns(honestResponder(0.5), ["1"]), "1");
    const { json } = await compare(run, join(run, "report.json"), "--json");
    expect(json()).toMatchObject({ pairedBy: "case", ahead: null, composite: { difference: 0 } });
  });
});

describe("two rulesets", () => {
  const contrasting: Responder = {
    name: "contrasting",
    description: "Names the decoy only to reject it.",
    start: () => ({
      memory: ({ key: { kind, expected, decoys: [decoy] = [] } }) => ({
        text: kind === "value" && decoy ? `${expected}, not ${decoy}.\u001B[2J` : "",
      }),
    }),
  };

  test("each flipped verdict is shown with its words and both reasons", async () => {
    const args = [simulatedRuns(contrasting, ["1", "2"]), "--ruleset", "excuse-rejected-decoys"];
    const found = (await compare(...args, "--json")).json();
    expect(found).toMatchObject({ runs: 2, before: { memoryMean: 0 } });
    expect(found.causes).toEqual([
      {
        type: "memory",
        direction: "up",
        before: "decoy",
        after: "match",
        cases: found.flips.length,
      },
    ]);
    const { stdout } = await compare(...args);
    expect(stdout.match(/^Up: memory case/gm)).toHaveLength(found.flips.length);
    expect(stdout).toContain(found.flips[0].question);
    expect(stdout).not.toContain("\u001B");
  });

  test("Ditto's files show which zeros came from its text matching", async () => {
    const answers = { words: "Twenty-five.", digits: "25 guests", wrong: "24", denied: "Not 25" };
    const asked = { question: "How many guests?", answer_kind: "number", expected_answer: "25" };
    const artifact = JSON.stringify({
      seed: 1,
      bench_version: 8,
      memory_cases: Object.keys(answers).map((id) => ({ id, bench_version: 8, ...asked })),
    });
    const transcript = JSON.stringify({
      seed: 1,
      bench_version: 8,
      dataset_sha256: sha256(artifact),
      cases: Object.entries(answers).map(([id, text]) => ({
        case_id: id,
        kind: "memory",
        response: { final_text: text },
        execution: { terminal_outcome: "success" },
      })),
    });
    const paths = [artifact, transcript].map((content) => {
      const path = join(scratchFolder(), "file.json");
      writeFileSync(path, content);
      return path;
    });
    const { stdout, stderr } = await compare(...paths);
    expect(stderr).toBe("");
    expect(stdout).toContain("Zero from text matching: memory case words");
    expect(stdout).toContain("Down: memory case denied");
    expect((await compare(...paths, "--json")).json().textMatchingZeros).toEqual(["words"]);
  });
});

test("says what is wrong with a comparison that cannot be made", async () => {
  const [one, other] = ["1", "2"].map((seed) => simulatedRuns(perfectResponder, [seed])) as [
    string,
    string,
  ];
  const report = join(one, "1", "report.json");
  const refusals: [string[], string][] = [
    [[one], "Both sides would be default@1"],
    [[one, other], "share no dataset"],
    [[one, scratchFolder()], "holds no run"],
    [[one, one, "--baseline", "default"], "--baseline is for comparing two rulesets"],
    [[report, report, "--ruleset", "default"], "Pass its run's folder"],
  ];
  for (const [args, message] of refusals) {
    expect(await compare(...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  }
});
