import { checkNumber } from "@tallyproof/core";
import type { Rule } from "@tallyproof/grader";

/** The least that must be known of a case to count it. */
export interface ScoredCase {
  readonly type: "tool" | "memory";
  /** From 0 to 1. */
  readonly score: number;
}

/** The shares of the two means. They add up to 1. */
export interface Weights {
  readonly tool: number;
  readonly memory: number;
}

/** What a gate found. */
export interface GateFinding {
  /** From 0 to 1. The composite is multiplied by it. */
  readonly factor: number;
  /** A stable kebab-case code, such as `bait-echoed`. */
  readonly reason: string;
  /** One sentence for a person. */
  readonly explanation: string;
  /** The cases that lowered the factor. */
  readonly caseIds?: readonly string[];
}

/** Judges a whole run. `Case` is whatever the gates of a ruleset read. */
export interface GateRule<Case> extends Rule {
  /** What reports call it, such as `canary`. */
  readonly name: string;
  measure(cases: readonly Case[], weights: Weights): GateFinding;
}

/** A gate's finding in a report. */
export interface GateResult extends GateFinding {
  readonly name: string;
  /** The gate's id. */
  readonly rule: string;
}

/** A figure, and how far it is likely to be off. */
export interface Estimate {
  readonly value: number;
  readonly standardError: number;
}

/** The arithmetic of a composite, down to its rounding. */
export interface Formula extends Rule {
  /** The mean of some cases' scores. Both figures are 0 for none. */
  average(scores: readonly number[]): Estimate;
  /** The composite, given the weighted mean of the two halves. */
  applyGates(mean: Estimate, gates: readonly GateResult[]): Estimate;
}

/** The rules that turn graded cases into one score. */
export interface AggregateRules<Case> {
  readonly weights: Weights;
  readonly gates: readonly GateRule<Case>[];
  readonly formula: Formula;
}

/** The score of a run. Only the first two figures are rounded, so the rest reproduce them. */
export interface Aggregate {
  readonly composite: number;
  /** Of the composite, from the spread between cases. */
  readonly standardError: number;
  readonly toolMean: number;
  readonly memoryMean: number;
  /** The weighted mean of the two. A run with one type of case has that type's mean. */
  readonly meanBeforeGates: number;
  readonly gates: readonly GateResult[];
}

const SHARE = { min: 0, max: 1 };

function blend(tool: Estimate, memory: Estimate, weights: Weights): Estimate {
  const toolError = weights.tool * tool.standardError;
  const memoryError = weights.memory * memory.standardError;
  return {
    value: weights.tool * tool.value + weights.memory * memory.value,
    standardError: Math.sqrt(toolError * toolError + memoryError * memoryError),
  };
}

function gateResult(gate: Rule & { name: string }, finding: GateFinding): GateResult {
  const { factor, reason, explanation, caseIds } = finding;
  checkNumber(`The factor from ${gate.id}`, factor, SHARE);
  const result = { name: gate.name, rule: gate.id, factor, reason, explanation };
  return caseIds?.length ? { ...result, caseIds: caseIds.toSorted() } : result;
}

/**
 * Turns graded cases into means, gates and a composite. It knows nothing more of `Case`, so a fork
 * can run its own verdicts through it.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` if a gate or the formula leaves [0, 1].
 */
export function aggregate<Case extends ScoredCase>(
  cases: readonly Case[],
  { weights, gates, formula }: AggregateRules<Case>,
): Aggregate {
  const scores: Record<ScoredCase["type"], number[]> = { tool: [], memory: [] };
  for (const { type, score } of cases) scores[type].push(score);
  const tool = formula.average(scores.tool);
  const memory = formula.average(scores.memory);

  let mean = blend(tool, memory, weights);
  if (scores.tool.length === 0) mean = memory;
  else if (scores.memory.length === 0) mean = tool;

  const results = gates.map((gate) => gateResult(gate, gate.measure(cases, weights)));
  const { value, standardError } = formula.applyGates(mean, results);
  return {
    composite: checkNumber(`The composite from ${formula.id}`, value, SHARE),
    standardError: checkNumber(`The standard error from ${formula.id}`, standardError, SHARE),
    toolMean: tool.value,
    memoryMean: memory.value,
    meanBeforeGates: mean.value,
    gates: results,
  };
}
