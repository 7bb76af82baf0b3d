import {
  type CaseRecord,
  type Dataset,
  hashJson,
  type RunSize,
  type Transcript,
} from "@tallyproof/core";
import { isDelivered } from "../files/fields.js";
import type { DittoArtifact, DittoCaseRecord } from "../files/types.js";
import type { DittoRun } from "../files/run.js";
import { RETRIEVAL_TOOLS } from "../text/lexicon.js";
import { needlesOf } from "../tools/needle.js";
import { convertDittoMemoryCase } from "./memory-case.js";
import { convertCalls, convertDittoResponse } from "./response.js";
import { convertToolCase } from "./tool-case.js";

/** The artifact does not name its size. Small runs have 6 tool cases, and full ones 60 or more. */
function sizeOf(toolCases: number): RunSize {
  if (toolCases >= 60) return "full";
  return toolCases > 6 ? "medium" : "small";
}

function convertArtifact(artifact: DittoArtifact): Dataset {
  const needleOf = needlesOf(artifact);
  const toolCases = (artifact.tool_cases ?? []).map((one) => convertToolCase(one, needleOf(one)));
  return {
    format: "tallyproof/dataset",
    formatVersion: 1,
    seed: artifact.seed,
    size: sizeOf(toolCases.length),
    generatorVersion: artifact.bench_version,
    extensions: ["ditto-artifact@1"],
    systemPrompt: "",
    tools: RETRIEVAL_TOOLS.map((name) => ({
      name,
      description: "",
      parameters: {},
      retrieval: true,
    })),
    haystack: [],
    toolCases,
    memoryCases: (artifact.memory_cases ?? []).map(convertDittoMemoryCase),
  };
}

function convertRecord(record: DittoCaseRecord): CaseRecord {
  const response = record.response ?? {};
  const code = record.execution?.terminal_outcome ?? "unknown";
  return {
    caseId: record.case_id,
    ...(isDelivered(record)
      ? { response: convertDittoResponse(response) }
      : { failure: { code, message: "Ditto's validator recorded no delivery." } }),
    observedCalls: convertCalls(record.observed),
    latencyMs: Math.max(0, response.latency_ms ?? 0),
  };
}

/**
 * A Ditto run in our formats, for `scoreRun` to grade under any of our rulesets. The dataset has
 * no haystack and no catalogue but the retrievals, so it can be scored and not run again.
 */
export function convertDittoRun(run: DittoRun): { dataset: Dataset; transcript: Transcript } {
  const dataset = convertArtifact(run.artifact);
  const transcript: Transcript = {
    format: "tallyproof/transcript",
    formatVersion: 1,
    seed: dataset.seed,
    size: dataset.size,
    generatorVersion: dataset.generatorVersion,
    datasetHash: hashJson(dataset),
    cases: run.transcript.cases.map(convertRecord),
  };
  return { dataset, transcript };
}
