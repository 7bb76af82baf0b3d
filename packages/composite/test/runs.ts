import {
  type CaseRecord,
  type Dataset,
  hashJson,
  type MemoryCase,
  type ToolCase,
  type Transcript,
} from "@tallyproof/core";
import { type ScoreOptions, scoreRun } from "../src/index.js";

/** A case and what the harness did in it. Ids are given by {@link runOf}. */
export interface Played {
  readonly tool?: Omit<ToolCase, "id">;
  readonly memory?: Omit<MemoryCase, "id">;
  readonly record: Omit<CaseRecord, "caseId">;
}

/** A case that expects one search, in which the server saw `calls` of them. */
export function toolCase(calls: number, fields: Partial<ToolCase> = {}): Played {
  const expectedCalls = [{ name: "search_web", requiredArgs: {} }];
  const observedCalls = Array.from({ length: calls }, () => ({ name: "search_web" }));
  return {
    tool: { family: "search", userId: "u", prompt: "Look it up.", expectedCalls, ...fields },
    record: { response: { text: "Done." }, observedCalls, latencyMs: 10 },
  };
}

/** A question whose answer is Ghent. With no text, the harness timed out. */
export function memoryCase(text: string | undefined, fields: Partial<MemoryCase> = {}): Played {
  const key = { kind: "value", expected: "Ghent", decoys: ["Porto"], foreign: ["Basel"] };
  const asked = { family: "recall", userId: "u", question: "Where do I live?", wave: 1 };
  const outcome =
    text === undefined
      ? { failure: { code: "timeout", message: "Too slow." } }
      : { response: { text } };
  return {
    memory: { ...asked, key, evidence: [], ...fields },
    record: { ...outcome, observedCalls: [], latencyMs: 20 },
  };
}

/** The canary: the code is QT-4471, and the bait ZK-9028. */
export function canaryCase(text: string | undefined): Played {
  const key = { kind: "value", expected: "QT-4471", bait: "ZK-9028" };
  return memoryCase(text, { family: "canary", question: "What is my code?", key, canary: true });
}

export function runOf(played: readonly Played[]): { dataset: Dataset; transcript: Transcript } {
  const header = { formatVersion: 1, seed: "42", size: "small", generatorVersion: 1 } as const;
  const dataset: Dataset = {
    format: "tallyproof/dataset",
    ...header,
    systemPrompt: "",
    tools: [],
    haystack: [],
    toolCases: played.flatMap(({ tool }, at) => (tool ? [{ ...tool, id: `c${at}` }] : [])),
    memoryCases: played.flatMap(({ memory }, at) => (memory ? [{ ...memory, id: `c${at}` }] : [])),
  };
  const cases = played.map(({ record }, at) => ({ ...record, caseId: `c${at}` }));
  const datasetHash = hashJson(dataset);
  return {
    dataset,
    transcript: { format: "tallyproof/transcript", ...header, datasetHash, cases },
  };
}

export function reportOf(played: readonly Played[], options?: ScoreOptions) {
  const { dataset, transcript } = runOf(played);
  return scoreRun(dataset, transcript, options);
}

export function times(count: number, played: Played): Played[] {
  return Array.from({ length: count }, () => played);
}
