import { InputError, round6, sum } from "@tallyproof/core";
import {
  checkKind,
  checkNumber,
  checkShape,
  compareText,
  groupBy,
} from "@tallyproof/core/internal";
import type { Rule } from "@tallyproof/grader";
import { gatedMean } from "./formula.js";
import { TASK_RULES } from "./shapes.js";

/** The parts of a harness's run. A task of your own names others. */
export type Half = "tool" | "memory";

/** The least that must be known of a case to count it. */
export interface ScoredCase<Part extends string = Half> {
  /** The part that it counts towards. */
  readonly type: Part;
  /** From 0 to 1. */
  readonly score: number;
  /** The group that has the same number of cases in every run, if there is one. */
  readonly family?: string;
}

/** Names the parts of a score, and gives each its share. The shares add up to 1. */
export type Weights<Part extends string = Half> = Readonly<Record<Part, number>>;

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
  /** How far the factor moves from seed to seed, if the gate can tell. */
  readonly standardError?: number;
}

/** Judges a whole run. `Case` is whatever the gates of a ruleset read. */
export interface GateRule<Case, Part extends string = Half> extends Rule {
  /** What reports call it, such as `canary`. */
  readonly name: string;
  measure(cases: readonly Case[], weights: Weights<Part>): GateFinding;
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
  /** The mean of some cases' scores, given with their families. Both figures are 0 for none. */
  average(scores: readonly number[], families?: readonly (string | undefined)[]): Estimate;
  /** The composite, given the weighted mean of the parts. */
  applyGates(mean: Estimate, gates: readonly GateResult[]): Estimate;
}

/** The rules that turn graded cases into one score. */
export interface AggregateRules<Case, Part extends string = Half> {
  readonly weights: Weights<Part>;
  readonly gates: readonly GateRule<Case, Part>[];
  readonly formula: Formula;
}

/** Rules that may leave out `gates`, for none, and `formula`, for {@link gatedMean}. */
export type PartRules<Case, Part extends string> = Pick<AggregateRules<Case, Part>, "weights"> &
  Partial<Pick<AggregateRules<Case, NoInfer<Part>>, "gates" | "formula">>;

/** The mean of each part: `toolMean` for `tool`. It is 0 for a part with no case. */
export type PartMeans<Part extends string> = Readonly<Record<`${Part}Mean`, number>>;

/** The score of a run. Only the first two figures are rounded, so the rest reproduce them. */
export type Aggregate<Part extends string = Half> = PartMeans<Part> & {
  readonly composite: number;
  /** How far the composite is likely to be off. */
  readonly standardError: number;
  /** The weighted mean of the parts that have cases. */
  readonly meanBeforeGates: number;
  readonly gates: readonly GateResult[];
};

const SHARE = { min: 0, max: 1 };

/**
 * Checks that each weight is a share, and that they add up to 1.
 *
 * @throws {@link InputError} `OUT_OF_RANGE`
 */
export function checkWeights(weights: Weights<string>, owner: string): void {
  const shares = Object.entries(checkKind(`weights of ${owner}`, weights, "an object")).map(
    ([part, weight]) => checkNumber(`weights.${part} of ${owner}`, weight, SHARE),
  );
  const total = round6(sum(shares));
  if (total === 1) return;
  throw new InputError("OUT_OF_RANGE", `The weights of ${owner} add up to ${total}. Make that 1.`);
}

function checkCases(cases: readonly ScoredCase<string>[], parts: readonly string[]): void {
  for (const scored of checkKind("cases", cases, "a list")) {
    const { type, score } = checkShape("A case", scored, { type: "text" });
    checkNumber("A case's score", score, SHARE);
    if (parts.includes(type)) continue;
    const message = `The weights name no part ${JSON.stringify(type)}. Give each case a type from: ${parts.join(", ")}.`;
    throw new InputError("UNKNOWN_PART", message);
  }
}

interface PartResult extends Estimate {
  readonly name: string;
  readonly weight: number;
  readonly cases: number;
}

/** A part with no case gives up its share to the others. */
function blend(parts: readonly PartResult[]): Estimate {
  const present = parts
    .filter(({ cases }) => cases > 0)
    .sort((a, b) => compareText(a.name, b.name));
  const total = present.length === parts.length ? 1 : sum(present.map(({ weight }) => weight));
  let [value, variance] = [0, 0];
  for (const part of present) {
    const share = total === 0 ? 1 / present.length : part.weight / total;
    const error = share * part.standardError;
    value += share * part.value;
    variance += error * error;
  }
  // Shares can add up to a hair over 1.
  return { value: Math.min(value, 1), standardError: Math.sqrt(variance) };
}

function gateResult(gate: Rule & { name: string }, finding: GateFinding): GateResult {
  const { factor, reason, explanation, caseIds, standardError } = finding;
  checkNumber(`The factor from ${gate.id}`, factor, SHARE);
  checkNumber(`The standard error from ${gate.id}`, standardError ?? 0, SHARE);
  return {
    name: gate.name,
    rule: gate.id,
    factor,
    reason,
    explanation,
    ...(caseIds?.length ? { caseIds: caseIds.toSorted() } : {}),
    ...(typeof standardError === "number" && { standardError }),
  };
}

/**
 * Turns graded cases into means, gates and a composite. The weights name the parts, and it knows
 * nothing more of `Case`, so any task can run its own verdicts through it.
 *
 * @throws {@link InputError} `UNKNOWN_PART` for a case whose type has no weight, or `OUT_OF_RANGE`
 *   if the weights do not add up to 1, or a score, a gate or the formula leaves [0, 1].
 * @example
 * const cases = [{ type: "code", score: 1 }, { type: "docs", score: 0.5 }] as const;
 * const { composite, docsMean } = aggregate(cases, { weights: { code: 0.8, docs: 0.2 } }); // 0.9, 0.5
 */
export function aggregate<Case extends ScoredCase<string>, Part extends string = Half>(
  cases: readonly Case[],
  rules: PartRules<Case, Part>,
): Aggregate<Part> {
  const {
    weights,
    gates: gateRules = [],
    formula = gatedMean,
  } = checkShape("rules", rules, TASK_RULES);
  checkWeights(weights, "the rules");
  checkCases(cases, Object.keys(weights));
  const byPart = groupBy(cases, ({ type }) => type);
  const parts = Object.entries<number>(weights).map(([name, weight]): PartResult => {
    const members = byPart.get(name) ?? [];
    const scores = members.map(({ score }) => score);
    const families = members.map(({ family }) => family);
    return { name, weight, cases: members.length, ...formula.average(scores, families) };
  });
  const means = Object.fromEntries(parts.map(({ name, value }) => [`${name}Mean`, value]));

  const mean = blend(parts);
  const gates = gateRules.map((gate) => gateResult(gate, gate.measure(cases, weights)));
  const { value, standardError } = formula.applyGates(mean, gates);
  return {
    composite: checkNumber(`The composite from ${formula.id}`, value, SHARE),
    standardError: checkNumber(`The standard error from ${formula.id}`, standardError, SHARE),
    ...(means as PartMeans<Part>),
    meanBeforeGates: mean.value,
    gates,
  };
}
