import {
  type CaseRecord,
  type Dataset,
  hashJson,
  type RunSize,
  type Transcript,
} from "@tallyproof/core";
import { isDelivered, isProbe } from "../files/fields.js";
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

/** Every scored case of an artifact. */
export function convertCases(artifact: DittoArtifact): Pick<Dataset, "toolCases" | "memoryCases"> {
  const needleOf = needlesOf(artifact);
  const toolCases = (artifact.tool_cases ?? []).filter(({ id }) => !isProbe(id));
  return {
    toolCases: toolCases.map((toolCase) => convertToolCase(toolCase, needleOf(toolCase))),
    memoryCases: (artifact.memory_cases ?? []).map(convertDittoMemoryCase),
  };
}

function convertArtifact(artifact: DittoArtifact, leftOut: ReadonlySet<string>): Dataset {
  const { toolCases, memoryCases } = convertCases(artifact);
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
    memoryCases: memoryCases.filter(({ id }) => !leftOut.has(id)),
  };
}

/** What happened in a Ditto case, as our record of it. */
export function convertRecord(record: DittoCaseRecord): CaseRecord {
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

/** A Ditto run in our formats. */
export interface ConvertedDittoRun {
  /** It has no haystack and no tools but the retrievals, so it can be scored and not run again. */
  readonly dataset: Dataset;
  readonly transcript: Transcript;
  /** Ditto's cases that are in neither. Its small talk has no right answer for our rules to read. */
  readonly leftOut: readonly { readonly caseId: string; readonly reason: "chitchat" }[];
}

/** Converts a Ditto run, for `scoreRun` to grade under any of our rulesets. Case ids are kept. */
export function convertDittoRun(run: DittoRun): ConvertedDittoRun {
  const chitchat = run.artifact.memory_cases?.filter((one) => one.answer_kind === "chitchat");
  const smallTalk = new Set(chitchat?.map(({ id }) => id));
  const dataset = convertArtifact(run.artifact, smallTalk);
  const transcript: Transcript = {
    format: "tallyproof/transcript",
    formatVersion: 1,
    seed: dataset.seed,
    size: dataset.size,
    generatorVersion: dataset.generatorVersion,
    datasetHash: hashJson(dataset),
    cases: run.transcript.cases
      .filter(({ case_id: id }) => !smallTalk.has(id) && !isProbe(id))
      .map(convertRecord),
  };
  const leftOut = [...smallTalk].map((caseId) => ({ caseId, reason: "chitchat" as const }));
  return { dataset, transcript, leftOut };
}
