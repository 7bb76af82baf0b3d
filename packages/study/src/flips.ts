import { compareText, groupBy } from "@tallyproof/core/internal";

/** What one set of rules made of a case. */
export interface Ruling {
  readonly score: number;
  readonly rule: string;
  readonly reason: string;
  readonly explanation: string;
}

/** A ruling with its case. A report's `cases` are these, and so are those of a Ditto rescore. */
export interface CaseRuling extends Ruling {
  readonly caseId: string;
  readonly type: "tool" | "memory";
  readonly family: string;
}

/** A case that two sets of rules score differently. */
export interface Flip extends Omit<CaseRuling, keyof Ruling> {
  readonly before: Ruling;
  readonly after: Ruling;
}

/** How many flips went one way for one pair of reasons. */
export interface FlipCause {
  readonly type: "tool" | "memory";
  readonly direction: "up" | "down";
  readonly before: string;
  readonly after: string;
  readonly cases: number;
}

/** Two sets of rules on one transcript. */
export interface VerdictFlips {
  /** How many cases both graded. */
  readonly compared: number;
  /** Tool cases, then memory cases, each by family and id. */
  readonly flips: readonly Flip[];
  readonly leftOut: readonly {
    readonly caseId: string;
    readonly reason: "only-before" | "only-after";
  }[];
}

/** Reports round to six decimals, and other graders may not. */
const ROUNDING = 1e-6;

function rulingOf({ score, rule, reason, explanation }: Ruling): Ruling {
  return { score, rule, reason, explanation };
}

function inReportOrder(a: Flip, b: Flip): number {
  return (
    compareText(b.type, a.type) ||
    compareText(a.family, b.family) ||
    compareText(a.caseId, b.caseId)
  );
}

function idsLacking(own: readonly CaseRuling[], other: readonly CaseRuling[]): string[] {
  const known = new Set(other.map(({ caseId }) => caseId));
  return own
    .map(({ caseId }) => caseId)
    .filter((id) => !known.has(id))
    .sort(compareText);
}

/**
 * Every case whose score differs between two gradings of one transcript.
 *
 * @example
 * verdictFlips(scoreRun(dataset, run).cases, scoreRun(dataset, run, { ruleset: mine }).cases);
 */
export function verdictFlips(
  before: readonly CaseRuling[],
  after: readonly CaseRuling[],
): VerdictFlips {
  const later = new Map(after.map((ruling) => [ruling.caseId, ruling]));
  const flips = before.flatMap((old): Flip[] => {
    const { caseId, type, family } = old;
    const now = later.get(caseId);
    if (!now || Math.abs(now.score - old.score) < ROUNDING) return [];
    return [{ caseId, type, family, before: rulingOf(old), after: rulingOf(now) }];
  });
  const onlyBefore = idsLacking(before, after);
  return {
    compared: before.length - onlyBefore.length,
    flips: flips.sort(inReportOrder),
    leftOut: [
      ...onlyBefore.map((caseId) => ({ caseId, reason: "only-before" as const })),
      ...idsLacking(after, before).map((caseId) => ({ caseId, reason: "only-after" as const })),
    ],
  };
}

/** Counts flips by their direction and their two reason codes, the commonest first. */
export function flipCauses(flips: readonly Flip[]): FlipCause[] {
  const causes = flips.map(({ type, before, after }) => ({
    type,
    direction: after.score > before.score ? ("up" as const) : ("down" as const),
    before: before.reason,
    after: after.reason,
  }));
  return [...groupBy(causes, (cause) => JSON.stringify(cause))]
    .sort(([a, first], [b, second]) => second.length - first.length || compareText(a, b))
    .map(([, alike]) => ({ ...alike[0], cases: alike.length }));
}
