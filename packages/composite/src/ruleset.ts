import { hashJson, InputError, type JsonObject } from "@tallyproof/core";
import { checkShape } from "@tallyproof/core/internal";
import {
  type AnswerKind,
  type AnswerRules,
  type CallRules,
  type Disqualifier,
  type EnglishChanges,
  englishV1,
  extendEnglish,
  type MemoryRules,
  type Rule,
  type ToolAdjustment,
  type ToolRule,
  type ToolRules,
} from "@tallyproof/grader";
import {
  type AggregateRules,
  checkWeights,
  type Formula,
  type PartRules,
  type Weights,
} from "./aggregate.js";
import { gatedMean } from "./formula.js";
import type { Gate, GradedCase } from "./graded-case.js";
import { CHANGES, RULESET, TASK_RULES } from "./shapes.js";

/** Everything that decides a score: plain data and small functions. */
export interface Ruleset extends AggregateRules<GradedCase> {
  /** A name and a version, such as `default@1`. Once released, its rules never change. */
  readonly id: string;
  readonly description?: string;
  readonly memory: MemoryRules;
  readonly tools: ToolRules;
}

/**
 * How a fork differs from its base. A rule in one of the lists takes the place of the base's rule
 * of the same name, which is the id up to its `@`. Any other is added.
 */
export interface RulesetChanges {
  readonly id: string;
  readonly description?: string;
  readonly weights?: Weights;
  readonly formula?: Formula;
  /** Replaces all rules for memory cases, as in `memoryRules({ … })`. */
  readonly memory?: MemoryRules;
  /** Replaces all rules for tool cases, as in `toolRules({ … })`. */
  readonly tools?: ToolRules;
  /** Words, cues and passes to add to the English of the rules for memory cases. */
  readonly english?: EnglishChanges;
  readonly kinds?: readonly AnswerKind[];
  readonly disqualifiers?: readonly Disqualifier[];
  /** New ones are tried before the base's, the last of which judges every case. */
  readonly accuracy?: readonly ToolRule[];
  readonly adjustments?: readonly ToolAdjustment[];
  readonly gates?: readonly Gate[];
  /** Names of the base's rules to drop, such as `canary`. */
  readonly without?: readonly string[];
}

/** An id without its version. */
export function nameOf({ id }: { readonly id: string }): string {
  return id.replace(/@\d+$/, "");
}

/**
 * The weights of a harness's two halves, if they add up to 1.
 *
 * @throws {@link InputError} `OUT_OF_RANGE`
 */
export function halvesOf({ id, weights: { tool, memory } }: Ruleset): Weights {
  checkWeights({ tool, memory }, id);
  return { tool, memory };
}

/**
 * Forks a ruleset. The base is left as it is.
 *
 * @throws {@link InputError} `UNKNOWN_RULE` if `without` names no rule, or `OUT_OF_RANGE`.
 * @example
 * extendRuleset(defaultRuleset, { id: "soft-canary@1", gates: [canaryGate({ missFactor: 1 })] });
 */
export function extendRuleset(base: Ruleset, given: RulesetChanges): Ruleset {
  checkShape("base", base, RULESET);
  const changes = checkShape("changes", given, CHANGES);
  const { id, description, memory = base.memory, tools = base.tools, without = [] } = changes;
  const baseNames = new Set<string>();

  function merge<R extends Rule>(old: readonly R[], added: readonly R[] = [], first = false): R[] {
    const names = old.map(nameOf);
    for (const name of names) baseNames.add(name);
    const kept = old
      .filter((rule) => !without.includes(nameOf(rule)))
      .map((rule) => added.find((other) => nameOf(other) === nameOf(rule)) ?? rule);
    const fresh = added.filter((rule) => !kept.includes(rule));
    return first ? [...fresh, ...kept] : [...kept, ...fresh];
  }

  const fork: Ruleset = {
    id,
    ...(description === undefined ? {} : { description }),
    memory: {
      ...memory,
      ...(changes.english && {
        english: extendEnglish(memory.english ?? englishV1, changes.english),
      }),
      disqualifiers: merge(memory.disqualifiers, changes.disqualifiers),
      kinds: merge(memory.kinds, changes.kinds),
    },
    tools: {
      accuracy: merge(tools.accuracy, changes.accuracy, true),
      adjustments: merge(tools.adjustments, changes.adjustments),
    },
    gates: merge(base.gates, changes.gates),
    weights: changes.weights ?? base.weights,
    formula: changes.formula ?? base.formula,
  };
  const unknown = without.find((name) => !baseNames.has(name));
  if (unknown === undefined) return { ...fork, weights: halvesOf(fork) };
  throw new InputError(
    "UNKNOWN_RULE",
    `${base.id} has no rule ${JSON.stringify(unknown)} to drop. Name one of: ${[...baseNames].join(", ")}.`,
  );
}

function describeRule({ id, name, params }: Rule & { readonly name?: string }): JsonObject {
  return { id, ...(name === undefined ? {} : { name }), params: params ?? null };
}

/** A ruleset, whatever its rules read. `never` admits any input, since no rule is called. */
export interface AnyRuleset extends AggregateRules<never> {
  readonly memory: AnswerRules<never>;
  readonly tools: CallRules<never>;
}

/** The rules of any task: its parts, and such rules for answers and calls as it has. */
export type TaskRules<Part extends string> = PartRules<never, Part> &
  Partial<Pick<AnyRuleset, "memory" | "tools">>;

/** Every rule's id and parameters, in order, as plain JSON. This is what the hash covers. */
export function describeRuleset<Part extends string>(rules: TaskRules<Part>): JsonObject {
  const {
    memory,
    tools,
    gates = [],
    weights,
    formula = gatedMean,
  } = checkShape("rules", rules, TASK_RULES);
  return {
    memory: !memory
      ? null
      : {
          disqualifiers: memory.disqualifiers.map(describeRule),
          kinds: memory.kinds.map(describeRule),
          correctAt: memory.correctAt,
          // Version 1 goes unnamed, as it did when the hashes of release 1 were made.
          ...(memory.english &&
            (memory.english.id !== englishV1.id || "params" in memory.english) && {
              english: describeRule(memory.english),
            }),
        },
    tools: !tools
      ? null
      : {
          accuracy: tools.accuracy.map(describeRule),
          adjustments: tools.adjustments.map(describeRule),
        },
    gates: gates.map(describeRule),
    weights: { ...weights },
    formula: describeRule(formula),
  };
}

/** The SHA-256 of {@link describeRuleset}. It cannot see code: a changed function needs a new id. */
export function rulesetHash<Part extends string>(ruleset: TaskRules<Part>): string {
  return hashJson(describeRuleset(ruleset));
}
