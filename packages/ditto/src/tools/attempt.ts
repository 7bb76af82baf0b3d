import type { ExpectedCall, ToolCall } from "@tallyproof/core";
import type { DittoCaseRecord, DittoResponse, DittoToolCase } from "../files/types.js";
import { RETRIEVAL_TOOLS } from "../text/lexicon.js";

/** One response to a tool case, as Ditto's rules see it. */
export interface DittoToolAttempt {
  readonly toolCase: DittoToolCase;
  readonly expectedCalls: readonly ExpectedCall[];
  readonly record: DittoCaseRecord;
  readonly response: DittoResponse;
  /** The observed calls or, if there are none, those that the harness reported. */
  readonly calls: readonly ToolCall[];
  readonly observed: boolean;
  /** The answer quotes the served figure. */
  readonly hasNeedle: boolean;
  /** The answer quotes the figure beside it. */
  readonly hasDecoy: boolean;
}

/** Whether a harness answers this tool from its own memory. */
export function isRetrieval({ name }: { readonly name: string }): boolean {
  return RETRIEVAL_TOOLS.includes(name);
}

/** Whether the mock server should have seen the case's calls, and saw none. */
export function isCapped({ expectedCalls, observed }: DittoToolAttempt): boolean {
  return !observed && expectedCalls.length > 0 && !expectedCalls.some(isRetrieval);
}
