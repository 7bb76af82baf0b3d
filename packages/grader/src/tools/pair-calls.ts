import type { ArgumentMatcher, ExpectedCall, Json, ToolCall } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import type { RuleFinding } from "../memory/pipeline.js";

/** One required argument, as a call gave it. */
export interface GivenArgument {
  readonly tool: string;
  readonly name: string;
  readonly value: Json;
  /** The values of which the case wants one. */
  readonly accepted: readonly string[];
}

/** Says why an argument earns nothing. Returns nothing when it fits. */
export type ArgumentCheck = (argument: GivenArgument) => RuleFinding | undefined;

/** As {@link ArgumentCheck}, for an argument that has a matcher. */
export type MatcherCheck = (
  argument: GivenArgument,
  matcher: ArgumentMatcher,
) => RuleFinding | undefined;

interface Checks {
  readonly check: ArgumentCheck;
  readonly checkMatcher: MatcherCheck | undefined;
}

/** An expected call, and how the call that answers it did. */
export interface Pairing {
  readonly expected: ExpectedCall;
  /** The call's place among all calls. Absent if it was never made. */
  readonly position?: number;
  readonly required: number;
  /** How many of the required and forbidden arguments the call has, and of wrong optional ones. */
  readonly given: number;
  /** How many of the required arguments fit. */
  readonly fitting: number;
  readonly faults: readonly RuleFinding[];
}

/** A call's value for one argument. Arguments that are not a JSON object have none. */
export function argumentOf({ args }: ToolCall, name: string): Json | undefined {
  return isRecord(args) && Object.hasOwn(args, name) ? args[name] : undefined;
}

/** The arguments that a case looks at, in order, each with its matcher if that is to be read. */
function wantedOf(
  { requiredArgs, matchers }: ExpectedCall,
  { checkMatcher }: Checks,
): [name: string, matcher?: ArgumentMatcher][] {
  if (!checkMatcher || !matchers)
    return Object.keys(requiredArgs)
      .sort()
      .map((name) => [name]);
  const own = new Map(Object.entries(matchers));
  const names = new Set([...Object.keys(requiredArgs), ...own.keys()]);
  return [...names].sort().map((name) => [name, own.get(name)]);
}

function pair(expected: ExpectedCall, call: ToolCall, position: number, checks: Checks) {
  const tool = expected.name;
  const faults: RuleFinding[] = [];
  let required = 0;
  let given = 0;
  let fitting = 0;
  for (const [name, matcher] of wantedOf(expected, checks)) {
    const value = argumentOf(call, name);
    if (!matcher?.optional) required++;
    else if (value === undefined || value === null) continue;
    if (value === undefined) {
      faults.push({ reason: "missing-argument", explanation: `${tool} was given no ${name}.` });
      continue;
    }
    const argument = { tool, name, value, accepted: expected.requiredArgs[name] ?? [] };
    const fault = matcher ? checks.checkMatcher?.(argument, matcher) : checks.check(argument);
    if (matcher?.optional && !fault) continue;
    given++;
    if (fault) faults.push(fault);
    else fitting++;
  }
  for (const name of expected.forbiddenArgs ?? []) {
    if (argumentOf(call, name) === undefined) continue;
    given++;
    faults.push({ reason: "forbidden-argument", explanation: `${tool} must not get ${name}.` });
  }
  return { expected, position, required, given, fitting, faults };
}

function unanswered(expected: ExpectedCall, checks: Checks): Pairing {
  const fault = { reason: "missing-call", explanation: `A call of ${expected.name} is missing.` };
  const required = wantedOf(expected, checks).filter(([, matcher]) => !matcher?.optional).length;
  return { expected, required, given: 0, fitting: 0, faults: [fault] };
}

/**
 * Gives each expected call the next call of its name. Where the order is free and a name is
 * expected n times, each takes the best fit among the first n calls of that name. Later calls are
 * never paired, so trying one value after another gains nothing.
 */
export function pairCalls(
  expectedCalls: readonly ExpectedCall[],
  calls: readonly ToolCall[],
  unordered: boolean,
  checks: Checks,
): Pairing[] {
  const taken = new Set<number>();
  return expectedCalls.map((expected, index) => {
    const sameName = ({ name }: { name: string }): boolean => name === expected.name;
    let choices = unordered ? expectedCalls.slice(index).filter(sameName).length : 1;
    let best: ReturnType<typeof pair> | undefined;
    for (const [position, call] of calls.entries()) {
      if (!sameName(call) || taken.has(position)) continue;
      const pairing = pair(expected, call, position, checks);
      if (!best || pairing.fitting > best.fitting) best = pairing;
      if (--choices === 0) break;
    }
    if (best) taken.add(best.position);
    return best ?? unanswered(expected, checks);
  });
}
