import {
  type CaseRecord,
  type Dataset,
  type HarnessResponse,
  hashJson,
  type MemoryCase,
  type Random,
  randomStream,
  type ToolCall,
  type ToolCase,
  type Transcript,
} from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";

/** What a responder does in one case. */
export interface Reply extends HarnessResponse {
  /** The calls that reach the mock tool server. */
  readonly calls?: readonly ToolCall[];
}

/** What a responder has at hand during one run. */
export interface Sitting {
  /** With its answer key, which a real harness never sees. */
  readonly dataset: Dataset;
  /** The responder's own stream for this seed. */
  readonly random: Random;
  /** A dataset of the same kind from another seed, as a miner gets from an earlier round. */
  readonly otherDataset: () => Dataset;
}

/** How a responder replies during one run. A half that is left out gets blank replies. */
export interface Replies {
  readonly tool?: (toolCase: ToolCase) => Reply;
  readonly memory?: (memoryCase: MemoryCase) => Reply;
}

/** A simulated harness. It needs no server and no model, so thousands of runs are cheap. */
export interface Responder {
  /** In kebab-case. It also names the responder's random stream. */
  readonly name: string;
  readonly description: string;
  start(sitting: Sitting): Replies;
}

/** Options of {@link simulateRun}. */
export interface SimulateOptions {
  /** `hashJson(dataset)`, from a caller that already holds it. */
  readonly datasetHash?: string;
  /** Makes the dataset of another seed. Default: the built-in families at the same size and version. */
  readonly generate?: (seed: string) => Dataset;
}

const BLANK: Reply = { text: "" };

function recordOf(caseId: string, { calls = [], ...response }: Reply = BLANK): CaseRecord {
  return { caseId, response, observedCalls: calls, latencyMs: 0 };
}

/**
 * The transcript that `responder` leaves on `dataset`: the same one every time.
 *
 * @example
 * scoreRun(dataset, simulateRun(dataset, perfectResponder)).composite; // 1
 */
export function simulateRun(
  dataset: Dataset,
  responder: Responder,
  options: SimulateOptions = {},
): Transcript {
  const { seed, size, generatorVersion, toolCases, memoryCases } = dataset;
  const {
    datasetHash = hashJson(dataset),
    generate = (other: string) => generateDataset({ seed: other, size, generatorVersion }),
  } = options;
  const { tool, memory } = responder.start({
    dataset,
    random: randomStream(seed, "responder", responder.name),
    otherDataset: () => generate(`${seed}/other`),
  });
  return {
    format: "tallyproof/transcript",
    formatVersion: 1,
    seed,
    size,
    generatorVersion,
    datasetHash,
    cases: [
      ...toolCases.map((toolCase) => recordOf(toolCase.id, tool?.(toolCase))),
      ...memoryCases.map((memoryCase) => recordOf(memoryCase.id, memory?.(memoryCase))),
    ],
  };
}
