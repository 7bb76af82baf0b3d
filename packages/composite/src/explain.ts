import {
  type CaseRecord,
  type Dataset,
  type HarnessResponse,
  InputError,
  type MemoryCase,
  type ToolCall,
  type ToolCase,
  type Transcript,
} from "@tallyproof/core";
import { checkShape } from "@tallyproof/core/internal";
import type { CaseResult, MemoryCaseResult, ToolCaseResult } from "./report.js";
import { DATASET, RESULTS, TRANSCRIPT } from "./shapes.js";

/** What a harness was asked in one case, and what it did. */
export interface Exchange {
  readonly question: string;
  /** Absent when the harness failed the case. */
  readonly response?: HarnessResponse;
  readonly observedCalls: readonly ToolCall[];
  /** The part of the response that decided the score, when a part did. */
  readonly words?: string;
}

/** A verdict beside all that went into it. */
export type ExplainedCase = Exchange &
  (
    | (ToolCaseResult & { readonly case: ToolCase })
    | (MemoryCaseResult & { readonly case: MemoryCase })
  );

function lookUp<Item>(items: readonly Item[], idOf: (item: Item) => string): (id: string) => Item {
  const byId = new Map(items.map((item) => [idOf(item), item]));
  return (id) => {
    const item = byId.get(id);
    if (item !== undefined) return item;
    const message = `The run has no case ${JSON.stringify(id)}. Pass the verdicts of this run.`;
    throw new InputError("UNKNOWN_CASE", message);
  };
}

function exchangeOf(question: string, record: CaseRecord, { span }: CaseResult): Exchange {
  const { response, observedCalls } = record;
  const words = span && response?.[span.field]?.slice(span.start, span.end);
  return {
    question,
    ...(response ? { response } : {}),
    observedCalls,
    ...(words ? { words } : {}),
  };
}

/**
 * Joins a report's verdicts to their cases and responses, which the report does not repeat.
 *
 * @throws {@link InputError} `UNKNOWN_CASE` for a verdict from another run.
 */
export function explainCases(
  dataset: Pick<Dataset, "toolCases" | "memoryCases">,
  transcript: Pick<Transcript, "cases">,
  results: readonly CaseResult[],
): ExplainedCase[] {
  checkShape("dataset", dataset, DATASET);
  checkShape("transcript", transcript, TRANSCRIPT);
  checkShape("results", results, RESULTS);
  const toolCaseOf = lookUp(dataset.toolCases, ({ id }) => id);
  const memoryCaseOf = lookUp(dataset.memoryCases, ({ id }) => id);
  const recordOf = lookUp(transcript.cases, ({ caseId }) => caseId);
  return results.map((result) => {
    const record = recordOf(result.caseId);
    if (result.type === "tool") {
      const toolCase = toolCaseOf(result.caseId);
      return { ...result, ...exchangeOf(toolCase.prompt, record, result), case: toolCase };
    }
    const memoryCase = memoryCaseOf(result.caseId);
    return { ...result, ...exchangeOf(memoryCase.question, record, result), case: memoryCase };
  });
}
