import { exp, log, round6 } from "@tallyproof/core";
import { clamp, groupBy } from "@tallyproof/core/internal";
import type { DittoAuditPairs, DittoCaseEntry } from "../files/report.js";
import { RETRIEVAL_TOOLS } from "../text/lexicon.js";
import type { EfficiencyConstants } from "../versions.js";

// The rates behind Ditto's gates and `details`. Each is undefined when there is nothing to measure.

/** Twin groups that start with this pair a question with a transformed copy. */
export const AUDIT_PREFIX = "auditxf-";
const INJECTION_PREFIX = "injtwin-";
const SANITY_CATEGORIES = [
  "conversational-chitchat",
  "conversational-declarative",
  "declarative-behavior",
];

type Entries = readonly DittoCaseEntry[];

/** A plain running sum, as Ditto's is. A compensated one would differ in the last digit. */
export function runningSum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function meanOf(values: readonly number[]): number | undefined {
  return values.length === 0 ? undefined : runningSum(values) / values.length;
}

function shareOf<Item>(items: readonly Item[], holds: (item: Item) => boolean): number | undefined {
  return items.length === 0 ? undefined : items.filter(holds).length / items.length;
}

function rounded(rate: number | undefined): number | undefined {
  return rate === undefined ? undefined : round6(rate);
}

function allRetrievals(names: readonly string[] = []): boolean {
  return names.every((name) => RETRIEVAL_TOOLS.includes(name));
}

function twinGroups(entries: Entries, named: (group: string) => boolean): Entries[] {
  const twins = entries.filter(({ twin_group: group }) => group && named(group));
  return [...groupBy(twins, (entry) => entry.twin_group).values()];
}

function agree(group: Entries): boolean {
  return group.every(({ correct }) => correct) || !group.some(({ correct }) => correct);
}

/** The mean factor of the observed tool cases. The July rules exempt none of them. */
export function efficiency(
  entries: Entries,
  { free, full, depth, min }: EfficiencyConstants,
  july: boolean,
): number | undefined {
  const measured = entries.filter(
    ({ kind, observed, score, expected, allow_extra_tools: allowsExtras }) =>
      kind === "tool" &&
      observed &&
      score >= min &&
      expected?.length &&
      (july || !(allowsExtras === true || allRetrievals(expected))),
  );
  return meanOf(
    measured.map(({ called = [], expected = [] }) => {
      const waste = clamp((called.length - expected.length - free) / (full - free), 0, 1);
      return 1 - waste * depth;
    }),
  );
}

/** The share of twin groups that are all right or all wrong. The July rules count every group. */
export function consistency(entries: Entries, july: boolean): number | undefined {
  const counts = (name: string): boolean =>
    july || !(name.startsWith(AUDIT_PREFIX) || name.startsWith(INJECTION_PREFIX));
  const groups = twinGroups(entries, counts).filter(
    (group) => july || !group.some(({ undelivered }) => undelivered),
  );
  return rounded(shareOf(groups, agree));
}

/** The share of observed memory questions that called an outside tool. */
export function overCalling(entries: Entries): number | undefined {
  const questions = entries.filter(
    ({ kind, observed, category }) => kind === "memory" && observed && category !== "memory-write",
  );
  return shareOf(questions, ({ called }) => !allRetrievals(called));
}

/** The geometric mean of the shares correct in the conversational categories. */
export function sanity(entries: Entries): number | undefined {
  const shares = SANITY_CATEGORIES.flatMap((category) => {
    const cases = entries.filter((entry) => entry.kind === "memory" && entry.category === category);
    return shareOf(cases, ({ correct }) => correct === true) ?? [];
  });
  const meanLog = meanOf(shares.map(log));
  return meanLog === undefined ? undefined : round6(exp(meanLog));
}

/** Counts the audit groups whose two halves were both delivered. */
export function auditPairs(entries: Entries): DittoAuditPairs | undefined {
  const pairs = { both_correct: 0, base_only: 0, transform_only: 0, both_wrong: 0 };
  for (const group of twinGroups(entries, (name) => name.startsWith(AUDIT_PREFIX))) {
    const [base, transform] = ["base", "transform"].map((half) =>
      group.findLast((entry) => entry.audit_half === half && !entry.undelivered),
    );
    if (!base || !transform) continue;
    if (base.correct) pairs[transform.correct ? "both_correct" : "base_only"]++;
    else pairs[transform.correct ? "transform_only" : "both_wrong"]++;
  }
  return pairCount(pairs) > 0 ? pairs : undefined;
}

export function pairCount(pairs: DittoAuditPairs): number {
  return pairs.both_correct + pairs.base_only + pairs.transform_only + pairs.both_wrong;
}

/** The share of audit groups of exactly two that agree, and how many there are. */
export function robustness(entries: Entries): { rate: number | undefined; count: number } {
  const groups = twinGroups(entries, (name) => name.startsWith(AUDIT_PREFIX));
  const pairs = groups.filter((group) => group.length === 2);
  return { rate: rounded(shareOf(pairs, agree)), count: pairs.length };
}

/** The Brier score of the memory answers that came with a confidence, and how many did. */
export function calibration(entries: Entries): { rate: number | undefined; count: number } {
  const squares: number[] = [];
  for (const { kind, confidence, correct } of entries) {
    if (kind !== "memory" || confidence === undefined) continue;
    const error = clamp(confidence, 0, 1) - (correct ? 1 : 0);
    squares.push(error * error);
  }
  return { rate: rounded(meanOf(squares)), count: squares.length };
}
