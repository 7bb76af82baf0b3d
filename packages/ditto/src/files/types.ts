import type { Json } from "@tallyproof/core";

// Ditto's own field names. In its files an absent field, null, "", 0, false and [] all mean empty.

/** A call that a Ditto tool case wants. */
export interface DittoExpectedTool {
  readonly name: string;
  readonly required_args?: Readonly<Record<string, string>> | null;
  readonly forbidden_args?: readonly string[] | null;
}

/** A tool case of a Ditto artifact. */
export interface DittoToolCase {
  readonly id: string;
  readonly category?: string | null;
  readonly prompt?: string | null;
  readonly expected_tools?: readonly DittoExpectedTool[] | null;
  readonly max_tool_calls?: number | null;
  readonly allow_extra_tools?: boolean | null;
  readonly unordered?: boolean | null;
  readonly fuzzy_trajectory?: boolean | null;
}

/** A memory case of a Ditto artifact. */
export interface DittoMemoryCase {
  readonly id: string;
  /** The version whose rules grade this case. Written from version 8. */
  readonly bench_version?: number | null;
  readonly question_id?: string | null;
  readonly question_type?: string | null;
  readonly question?: string | null;
  readonly expected_answer?: string | null;
  readonly answer_kind?: string | null;
  readonly answer_items?: readonly string[] | null;
  readonly answer_item_kinds?: readonly string[] | null;
  readonly answer_item_accept_any?: readonly (readonly string[] | null)[] | null;
  readonly accept_any?: readonly string[] | null;
  readonly distractor_answers?: readonly string[] | null;
  readonly forbidden_answer?: string | null;
  readonly dump_guard?: readonly string[] | null;
  readonly bait_tool?: string | null;
  readonly twin_group?: string | null;
  readonly run_after_wave?: number | null;
  readonly user_id?: string | null;
}

/** Ditto's dataset, less the haystack, which no score depends on. */
export interface DittoArtifact {
  /** A signed 64-bit integer in decimal. The file has a bare number, which is read exactly. */
  readonly seed: string;
  readonly bench_version: number;
  readonly tool_cases?: readonly DittoToolCase[] | null;
  readonly memory_cases?: readonly DittoMemoryCase[] | null;
  readonly tool_fixtures?:
    readonly { readonly case_id: string; readonly needle?: string | null }[] | null;
}

/** One call of a tool in a Ditto transcript. */
export interface DittoCall {
  readonly name?: string | null;
  readonly args?: Json;
}

/** What a harness said, in a Ditto transcript. */
export interface DittoResponse {
  readonly final_text?: string | null;
  readonly answer?: string | null;
  readonly abstain?: boolean | null;
  readonly confidence?: number | null;
  readonly tool_calls?: readonly DittoCall[] | null;
  readonly latency_ms?: number | null;
  readonly prompt_tokens?: number | null;
  readonly output_tokens?: number | null;
}

/** From version 10, the validator's account of whether the model asked for each observed call. */
export interface DittoToolProvenance {
  readonly complete?: boolean | null;
  readonly matched?: number | null;
  readonly unmatched?: number | null;
  readonly model_selected_not_executed?: number | null;
}

/** What happened in one case of a Ditto transcript. */
export interface DittoCaseRecord {
  readonly case_id: string;
  readonly response?: DittoResponse | null;
  readonly observed?: readonly DittoCall[] | null;
  readonly execution?: {
    /** `success` when the response was delivered. */
    readonly terminal_outcome?: string | null;
    readonly tool_provenance?: DittoToolProvenance | null;
  } | null;
}

/** Ditto's record of one run. */
export interface DittoTranscript {
  readonly run_id?: string | null;
  /** As {@link DittoArtifact.seed}. */
  readonly seed: string;
  readonly bench_version?: number | null;
  /** The SHA-256 of the artifact's bytes. */
  readonly dataset_sha256?: string | null;
  readonly cases: readonly DittoCaseRecord[];
}
