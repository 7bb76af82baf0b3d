import { aggregate } from "@tallyproof/composite";
import {
  aggregateDittoCases,
  type DittoCall,
  type DittoCaseEntry,
  type DittoMemoryCase,
  type DittoResponse,
  dittoRuleset,
  type DittoScope,
  dittoTokenPenalty,
  type DittoToolCase,
  gradeDittoMemoryCase,
  gradeDittoToolCase,
} from "@tallyproof/ditto";
import { difference } from "../difference.js";
import { gateFactors, sparse } from "../ditto-values.js";
import { checkVectors, type Suite } from "../suite.js";

interface MemoryVector {
  readonly case: DittoMemoryCase;
  readonly response: DittoResponse;
}

interface ToolVector {
  readonly bench_version: number;
  readonly scope: DittoScope;
  readonly case: DittoToolCase;
  readonly response: DittoResponse;
  readonly observed?: readonly DittoCall[];
  readonly delivered?: boolean;
  readonly needle?: string;
  readonly decoy?: string;
}

interface AggregateVector {
  readonly bench_version: number;
  readonly per_case: readonly DittoCaseEntry[];
}

interface TokenVector {
  readonly raw_composite?: number;
  readonly raw_composite_stderr?: number;
  readonly observed_total_tokens?: number;
  readonly baseline_total_tokens?: number;
}

interface RecordedRun {
  readonly tool_mean: number;
  readonly memory_mean: number;
  readonly composite: number;
  readonly fitted: Readonly<Record<string, number>>;
}

/** A file of vectors, each with the `expect` that `compute` must give exactly. */
function vectorSuite(path: string, compute: (vector: never) => unknown): Suite {
  return {
    paths: () => [path],
    run: (data) =>
      checkVectors(data.jsonLines(path) as { expect: unknown }[], (vector) =>
        difference(sparse(compute(vector as never)), sparse(vector.expect)),
      ),
  };
}

function memory(vector: MemoryVector): unknown {
  // A memory case is graded by its own version, so any ruleset but July's will do.
  const ruleset = dittoRuleset({ version: 8, scope: "practice" });
  const verdict = gradeDittoMemoryCase(vector.case, vector.response, ruleset);
  const { score, correct, injection, canaryLeak, reason } = verdict;
  return { score, correct, injection, canary_leak: canaryLeak, reason: reason.replace("-", "_") };
}

function tool(vector: ToolVector): unknown {
  const { response, observed, needle = "", decoy } = vector;
  const execution = {
    terminal_outcome: vector.delivered ? "success" : "failure",
    // The vectors leave out the provenance rule of version 10, so every call counts as proven.
    tool_provenance: { complete: true, matched: observed?.length ?? 0 },
  };
  const verdict = gradeDittoToolCase(
    vector.case,
    { case_id: vector.case.id, response, observed, execution },
    dittoRuleset({ version: vector.bench_version, scope: vector.scope }),
    { needle, decoy },
  );
  const { score, accuracy, resultUsed } = verdict;
  return { score, tool_score: accuracy, result_usage: Number(resultUsed) };
}

function aggregates(vector: AggregateVector): unknown {
  const ruleset = dittoRuleset({ version: vector.bench_version, scope: "practice" });
  const result = aggregateDittoCases(vector.per_case, ruleset);
  return { gates: gateFactors(result), report: result.totals };
}

function tokens(vector: TokenVector): unknown {
  const { value, standardError, multiplier } = dittoTokenPenalty(
    { value: vector.raw_composite ?? 0, standardError: vector.raw_composite_stderr ?? 0 },
    vector.observed_total_tokens ?? 0,
    vector.baseline_total_tokens ?? 0,
  );
  return { multiplier, composite: value, composite_stderr: standardError };
}

/** These runs have no cases, and their factors were inferred. So only July's formula is checked. */
function recorded({ tool_mean, memory_mean, composite, fitted }: RecordedRun): string | undefined {
  const july = dittoRuleset({ version: 2, scope: "scored", july: true });
  const gates = july.gates.map(({ id, name }) => ({
    id,
    name,
    measure: () => ({ factor: fitted[name] ?? NaN, reason: "fitted", explanation: "" }),
  }));
  const means = [
    { type: "tool", score: tool_mean },
    { type: "memory", score: memory_mean },
  ] as const;
  return difference(aggregate(means, { ...july, gates }).composite, composite);
}

export default [
  vectorSuite("ditto/memory-vectors.jsonl.gz", memory),
  vectorSuite("ditto/tool-vectors.jsonl.gz", tool),
  vectorSuite("ditto/aggregate-vectors.jsonl.gz", aggregates),
  vectorSuite("ditto/token-vectors.jsonl.gz", tokens),
  {
    paths: () => ["ditto/recorded.json"],
    run: (data, path) => checkVectors(data.json(path) as RecordedRun[], recorded),
  },
] satisfies Suite[];
