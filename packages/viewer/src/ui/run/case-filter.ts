import type { ExplainedCase } from "@tallyproof/composite";
import type { Breakdown } from "../../engine/run-view.js";

/** Which cases to list. An empty text leaves that part open. */
export interface CaseFilter {
  readonly query: string;
  /** `lost`, `zero`, `partial` or `full`. */
  readonly outcome: string;
  /** A type, or the {@link familyKey} of one family. */
  readonly group: string;
  readonly reason: string;
  /** The name of a gate, for the cases that lowered it. */
  readonly gate: string;
}

export type OnFilter = (change: Partial<CaseFilter>) => void;

export const NO_FILTER: CaseFilter = { query: "", outcome: "", group: "", reason: "", gate: "" };

const FITS = new Map<string, (score: number) => boolean>([
  ["lost", (score) => score < 1],
  ["zero", (score) => score === 0],
  ["partial", (score) => score > 0 && score < 1],
  ["full", (score) => score === 1],
]);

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

export function filterCases(
  { cases, gates }: Pick<Breakdown, "cases" | "gates">,
  filter: CaseFilter,
): ExplainedCase[] {
  const { outcome, group, reason } = filter;
  const gate = gates.find(({ name }) => name === filter.gate);
  const words = filter.query.trim().toLowerCase();
  return cases.filter(
    (each) =>
      (FITS.get(outcome)?.(each.score) ?? true) &&
      ["", each.type, familyKey(each)].includes(group) &&
      ["", each.reason].includes(reason) &&
      (gate?.caseIds?.includes(each.caseId) ?? true) &&
      (words === "" || mentions(each, words)),
  );
}
