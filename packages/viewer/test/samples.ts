import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { scoreRun } from "@tallyproof/composite";
import type { SourceFile } from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";
import { harnessRules } from "@tallyproof/ledger";
import { honestResponder, perfectResponder, simulateRun } from "@tallyproof/study";
import { harnessChallenge, objectsOn } from "@tallyproof/validator";
import { toyChallenge, toySubnet } from "../../validator/test/toy-subnet.js";

export { key, program, toySubnet } from "../../validator/test/toy-subnet.js";

/** Markup, a replacement pattern, a script's end and a mark that reverses text. */
export const HOSTILE = "</script><img src=x onerror=alert(1)>$&<!--\u202E";

export function file(path: string, content: unknown): SourceFile {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  return { path, bytes: Buffer.from(text) };
}

/** A perfect small run, but for what `canaryAnswer` makes of the canary's bait. */
export function sampleRun(canaryAnswer = (bait: string) => `It is ${bait}.`) {
  const dataset = generateDataset({ seed: "7", size: "small" });
  const canary = dataset.memoryCases.find((each) => each.canary);
  const perfect = simulateRun(dataset, perfectResponder);
  const response = { text: canaryAnswer(canary.key.bait) };
  const cases = perfect.cases.map((each) =>
    each.caseId === canary.id ? { ...each, response } : each,
  );
  const transcript = { ...perfect, cases };
  return { dataset, transcript, report: scoreRun(dataset, transcript), canary };
}

/** One of the invented Ditto run's files. */
export function dittoFile(name: "artifact" | "transcript" | "report"): SourceFile {
  const path = `../../../examples/score-a-transcript/fixtures/ditto/${name}.json`;
  return {
    path: `${name}.json`,
    bytes: readFileSync(fileURLToPath(new URL(path, import.meta.url))),
  };
}

/** The harness challenge on small runs, which are simulated at the submission's stated skill. */
export function simulatedHarness(changes = {}) {
  const { dataset } = harnessRules();
  return {
    ...harnessChallenge(),
    plan: (params) => {
      const stages = harnessChallenge().plan({ ...params, model: null });
      const { terms } = stages.find(({ role }) => role === "final");
      return [
        {
          name: "final",
          role: "final",
          validators: 3,
          seed: "own",
          terms: { ...terms, size: "small" },
        },
      ];
    },
    build: toyChallenge.build,
    async run(job) {
      const [skill] = JSON.parse(Buffer.from(job.files.find(({ path }) => path === "skill").bytes));
      return simulateRun(dataset(job), honestResponder(skill));
    },
    ...changes,
  };
}

/** A challenge that no page has the rules of. */
export const unknownChallenge = toyChallenge;

/** A ledger with one round for each entry, as `viewerPage` takes it and as its public files. */
export async function sampleLedger(
  entries: Record<string, number>,
  challenge = simulatedHarness(),
) {
  const incentive = { mechanism: "king-of-the-hill", params: { minSize: "small" } };
  const toy = await toySubnet({ challenge, incentive });
  for (const [name, skill] of Object.entries(entries)) {
    await toy.enter(name, skill);
    await toy.round();
  }
  return published(toy);
}

/** A toy subnet's ledger as it stands. */
export async function published(toy) {
  const records = Buffer.from(await toy.store.readLedger());
  const readObject = objectsOn(toy.store.public);
  const files = [{ path: "ledger.jsonl", bytes: records }];
  for (const hash of new Set(records.toString().match(/[0-9a-f]{64}/g))) {
    const bytes = await readObject(hash);
    if (bytes) files.push({ path: `objects/${hash}.json`, bytes });
  }
  return { toy, records, readObject, files };
}
