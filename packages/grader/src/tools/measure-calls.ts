import type { ToolCall, ToolCase } from "@tallyproof/core";
import type { RuleFinding } from "../memory/pipeline.js";
import { type ArgumentCheck, type MatcherCheck, pairCalls, type Pairing } from "./pair-calls.js";
import { quote } from "./quote.js";

/** The part of a tool case that says which calls it wants. */
export type CallPlan = Pick<
  ToolCase,
  "expectedCalls" | "unordered" | "maxCalls" | "allowExtraCalls"
>;

/** How some calls compare with those that a case wants. */
export interface CallMeasures {
  /** How many of the expected calls were made. */
  readonly matched: number;
  /** The F1 of the tool names; their recall alone where extra calls are allowed. */
  readonly selection: number;
  /** The F1 of the required arguments. 1 when there are none, and no forbidden one is given. */
  readonly arguments: number;
  /** The share of adjacent expected calls that came in order. */
  readonly order: number;
  /** Needless calls for each expected one, or the overrun of `maxCalls` if greater. May pass 1. */
  readonly excess: number;
  readonly faults: readonly RuleFinding[];
}

function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

function f1(precision: number, recall: number): number {
  return ratio(2 * precision * recall, precision + recall);
}

function argumentScore(pairings: readonly Pairing[]): number {
  let required = 0;
  let given = 0;
  let fitting = 0;
  for (const pairing of pairings) {
    required += pairing.required;
    given += pairing.given;
    fitting += pairing.fitting;
  }
  return required + given === 0 ? 1 : f1(ratio(fitting, given), ratio(fitting, required));
}

function orderScore(pairings: readonly Pairing[], faults: RuleFinding[]): number {
  let inOrder = 0;
  for (const [index, later] of pairings.entries()) {
    const earlier = pairings[index - 1];
    if (earlier?.position === undefined || later.position === undefined) continue;
    if (earlier.position < later.position) inOrder++;
    else {
      const explanation = `${later.expected.name} came before ${earlier.expected.name}.`;
      faults.push({ reason: "wrong-order", explanation });
    }
  }
  return pairings.length < 2 ? 1 : inOrder / (pairings.length - 1);
}

function excessOf(
  { maxCalls = 0 }: CallPlan,
  calls: readonly ToolCall[],
  pairings: readonly Pairing[],
  faults: RuleFinding[],
): number {
  const extras = calls.filter((_, at) => !pairings.some(({ position }) => position === at));
  const overrun = maxCalls > 0 ? ratio(calls.length - maxCalls, maxCalls) : 0;
  if (extras.length > 0) {
    const explanation = `Needless calls: ${quote(extras.map(({ name }) => name))}.`;
    faults.push({ reason: "extra-call", explanation });
  } else if (overrun > 0) {
    const explanation = `Made ${calls.length} calls, and the limit is ${maxCalls}.`;
    faults.push({ reason: "too-many-calls", explanation });
  }
  return Math.max(ratio(extras.length, pairings.length), overrun);
}

/**
 * Measures calls against a plan, with no weights and no text matching of its own: `check` says
 * whether an argument fits. Without `checkMatcher`, the matchers of the plan are not read.
 */
export function measureCalls(
  plan: CallPlan,
  calls: readonly ToolCall[],
  check: ArgumentCheck,
  checkMatcher?: MatcherCheck,
): CallMeasures {
  const { expectedCalls, unordered = false, allowExtraCalls = false } = plan;
  const pairings = pairCalls(expectedCalls, calls, unordered, { check, checkMatcher });
  const matched = pairings.filter(({ position }) => position !== undefined).length;
  const recall = ratio(matched, expectedCalls.length);
  const faults: RuleFinding[] = [];
  for (const pairing of pairings) faults.push(...pairing.faults);
  return {
    matched,
    selection: allowExtraCalls ? recall : f1(ratio(matched, calls.length), recall),
    arguments: argumentScore(pairings),
    order: unordered ? 1 : orderScore(pairings, faults),
    excess: allowExtraCalls ? 0 : excessOf(plan, calls, pairings, faults),
    faults,
  };
}
