import type { ExplainedCase } from "@tallyproof/composite";

export type Outcome = "any" | "lost" | "zero" | "partial" | "full";

/** Which cases to list. An empty text leaves that part open. */
export interface CaseFilter {
  readonly query: string;
  readonly outcome: Outcome;
  /** A type, or the {@link familyKey} of one family. */
  readonly group: string;
  readonly reason: string;
  /** The cases that lowered one gate. */
  readonly gate?: { readonly name: string; readonly caseIds: readonly string[] };
}

export type OnFilter = (change: Partial<CaseFilter>) => void;

export const NO_FILTER: CaseFilter = { query: "", outcome: "any", group: "", reason: "" };

const FITS: Record<Outcome, (score: number) => boolean> = {
  any: () => true,
  lost: (score) => score < 1,
  zero: (score) => score === 0,
  partial: (score) => score > 0 && score < 1,
  full: (score) => score === 1,
};

export function familyKey({ type, family }: { type: string; family: string }): string {
  return `${type}/${family}`;
}

function mentions(
  { caseId, question, response, explanation }: ExplainedCase,
  words: string,
): boolean {
  const texts = [caseId, question, explanation, response?.answer, response?.text];
  return texts.some((text) => text?.toLowerCase().includes(words));
}

export function filterCases(cases: readonly ExplainedCase[], filter: CaseFilter): ExplainedCase[] {
  const { outcome, group, reason, gate } = filter;
  const words = filter.query.trim().toLowerCase();
  return cases.filter(
    (each) =>
      FITS[outcome](each.score) &&
      ["", each.type, familyKey(each)].includes(group) &&
      ["", each.reason].includes(reason) &&
      (gate?.caseIds.includes(each.caseId) ?? true) &&
      (words === "" || mentions(each, words)),
  );
}
