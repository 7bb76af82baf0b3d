import { createHash, type Hash } from "node:crypto";
import type * as Composite from "@tallyproof/composite";
import { canonicalJson, type Dataset, RUN_SIZES, type RunSize } from "@tallyproof/core";
import type * as Generator from "@tallyproof/dataset-generator";
import type * as Study from "@tallyproof/study";

/** The functions whose output is pinned. They are passed in, so that any release can be asked. */
export type PinnedApi = Pick<
  typeof Generator,
  "blockSeed" | "commonSeed" | "generateDataset" | "mockToolResult"
> &
  Pick<typeof Composite, "findRuleset" | "scoreRun"> &
  Pick<typeof Study, "builtInCheats" | "honestResponder" | "perfectResponder" | "simulateRun">;

type Pin = (part: string, value: unknown) => void;

/** Enough full runs to draw the rarest branch of a template. */
const SEEDS: Readonly<Record<RunSize, number>> = { small: 8, medium: 8, full: 60 };

/** Leaves every choice to the engine, which shows the small talk's own topics and the made-up names. */
const ADDED: Generator.MemoryFamily = {
  kind: "memory",
  name: "added",
  version: 1,
  quota: { small: 1000, medium: 0, full: 0 },
  generate(scene) {
    const slots = { who: scene.random.pick(scene.cast).introduction, boat: scene.coin() };
    const told = scene.say(["<Who> {has|owns} <a boat>", "<boat> belongs to <who>"], slots);
    const key = { kind: "value", expected: slots.boat } as const;
    return { question: "which boat?", key, evidence: [scene.tell(told)] };
  },
};

/** A short hash of all that `write` pins under each name, so that a failure says which part moved. */
function hashParts(write: (pin: Pin) => void): Record<string, string> {
  const hashes = new Map<string, Hash>();
  write((part, value) => {
    const hash = hashes.get(part) ?? createHash("sha256");
    hashes.set(part, hash.update(JSON.stringify(value)));
  });
  return Object.fromEntries(
    [...hashes].map(([part, hash]) => [part, hash.digest("hex").slice(0, 16)]),
  );
}

function pinMockResults(api: PinnedApi, dataset: Dataset, pin: Pin): void {
  for (const { id, expectedCalls, fixtures = [] } of dataset.toolCases) {
    const args = { text: fixtures.map(({ needs = "" }) => needs) };
    const calls = [...expectedCalls, ...fixtures.map(({ tool }) => ({ name: tool }))];
    for (const { name } of calls) {
      pin("mock results", api.mockToolResult(dataset, id, { name }));
      pin("mock results", api.mockToolResult(dataset, id, { name, args }, [{ name }]));
    }
  }
  for (const { id } of dataset.memoryCases.slice(0, 1)) {
    for (const { name } of [...dataset.tools, { name: "no_such_tool" }]) {
      pin("mock results", api.mockToolResult(dataset, id, { name }));
    }
  }
}

/** The hashes of one generator version's output, by part. */
export function corpusHashes(api: PinnedApi, generatorVersion: number): Record<string, string> {
  return hashParts((pin) => {
    const families = [ADDED];
    pin(
      "an added family",
      api.generateDataset({ seed: "pinned", size: "small", generatorVersion, families }),
    );
    for (const size of RUN_SIZES) {
      for (let index = 0; index < SEEDS[size]; index++) {
        const dataset = api.generateDataset({ seed: `pinned ${index}`, size, generatorVersion });
        const { haystack, tools, toolCases, memoryCases, ...header } = dataset;
        const cases = [...toolCases, ...memoryCases];
        pin(`${size} header and order`, [header, cases.map(({ id }) => id)]);
        pin(`${size} haystack`, haystack);
        for (const each of cases) pin(`family ${each.family}`, each);
        if (index > 0) continue;
        pin("tools", tools);
        pinMockResults(api, dataset, pin);
      }
    }
  });
}

/** The hashes of derived seeds. */
export function seedHashes(api: PinnedApi): Record<string, string> {
  return hashParts((pin) => {
    for (let index = 0; index < 32; index++) {
      const blockHash = createHash("sha256").update(String(index)).digest("hex");
      const agentId = `agent-${index}`;
      pin("block", api.blockSeed({ blockHash, agentId }));
      pin(
        "block",
        api.blockSeed({ blockHash: `0x${blockHash}`, agentId, validatorHotkey: "5Key" }),
      );
      pin(
        "common",
        api.commonSeed({ agentIds: [agentId, "Zoë", "a"], version: index, index: index % 4 }),
      );
    }
  });
}

/** The hashes of simulated transcripts, and of their reports under `default@1`, by responder. */
export function reportHashes(api: PinnedApi, generatorVersion: number): Record<string, string> {
  const ruleset = api.findRuleset("default@1");
  const honest = [api.perfectResponder, api.honestResponder(0.8), api.honestResponder(0.4)];
  const runs = [
    { size: "full", responders: honest },
    { size: "small", responders: [...honest, ...api.builtInCheats()] },
  ] as const;
  return hashParts((pin) => {
    for (const { size, responders } of runs) {
      const dataset = api.generateDataset({ seed: "pinned", size, generatorVersion });
      const datasetHash = createHash("sha256").update(canonicalJson(dataset)).digest("hex");
      for (const responder of responders) {
        const transcript = api.simulateRun(dataset, responder, { datasetHash });
        const report = api.scoreRun(dataset, transcript, { ruleset, datasetHash });
        pin(`${responder.name} transcript`, canonicalJson(transcript));
        pin(`${responder.name} report`, canonicalJson(report));
      }
    }
  });
}
