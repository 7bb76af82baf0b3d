import { checkShape, groupBy, isRecord } from "@tallyproof/core/internal";
import type { Report } from "./report.js";
import { RESULTS } from "./shapes.js";

/** One field in which a published report differs from the recomputed one. */
export interface Difference {
  /** Absent for a field of the run as a whole. */
  readonly caseId?: string;
  /** Its path, such as `score` or `gates.0.factor`. `presence` for a case missing or repeated. */
  readonly field: string;
  /** `null` where the report has no such field. */
  readonly recomputed: unknown;
  readonly published: unknown;
}

function membersOf(value: unknown): Map<string, unknown> | undefined {
  return Array.isArray(value) || isRecord(value) ? new Map(Object.entries(value)) : undefined;
}

function walk(recomputed: unknown, published: unknown, path: readonly string[]): Difference[] {
  if (recomputed === published) return [];
  const [ours, theirs] = [membersOf(recomputed), membersOf(published)];
  if (!ours || !theirs) {
    return [
      { field: path.join("."), recomputed: recomputed ?? null, published: published ?? null },
    ];
  }
  const keys = new Set([...ours.keys(), ...theirs.keys()]);
  return [...keys].flatMap((key) => walk(ours.get(key), theirs.get(key), [...path, key]));
}

/** Every field, at any depth, in which two plain objects differ. Numbers are compared exactly. */
export function compareFields(recomputed: object, published: object): Difference[] {
  return walk(recomputed, published, []);
}

/** Compares two lists of cases by id, whatever their order, and reports in the order of the first. */
export function compareCases(
  recomputed: readonly (readonly [caseId: string, fields: object])[],
  published: readonly (readonly [caseId: string, fields: object])[],
): Difference[] {
  const ours = new Map(recomputed);
  const theirs = groupBy(published, ([caseId]) => caseId);
  return [...new Set([...ours.keys(), ...theirs.keys()])].flatMap((caseId): Difference[] => {
    const own = ours.get(caseId);
    const claims = theirs.get(caseId);
    if (own && claims?.length === 1) {
      return compareFields(own, claims[0][1]).map((difference) => ({ caseId, ...difference }));
    }
    return [{ caseId, field: "presence", recomputed: own ? 1 : 0, published: claims?.length ?? 0 }];
  });
}

/** Every field in which a published report differs: first the cases, and then the totals. */
export function compareReports(recomputed: Report, published: Report): Difference[] {
  checkShape("recomputed", recomputed, { cases: RESULTS });
  checkShape("published", published, { cases: RESULTS });
  const byId = ({ cases }: Report) => cases.map((result) => [result.caseId, result] as const);
  return [
    ...compareCases(byId(recomputed), byId(published)),
    ...compareFields({ ...recomputed, cases: null }, { ...published, cases: null }),
  ];
}
