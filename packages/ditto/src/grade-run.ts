import { matchRecords } from "@tallyproof/composite/internal";
import { CANARY_LEAK } from "./aggregate/gates.js";
import { AUDIT_PREFIX } from "./aggregate/rates.js";
import { callsOf, categoryOf, isDelivered, isProbe, responseOf } from "./files/fields.js";
import type { DittoCaseEntry } from "./files/report.js";
import { type DittoRun, UNNAMED } from "./files/run.js";
import type { DittoCaseRecord, DittoMemoryCase, DittoToolCase } from "./files/types.js";
import { type DittoMemoryVerdict, gradeDittoMemoryCase } from "./memory/grade.js";
import type { DittoRuleset } from "./ruleset.js";
import { type DittoToolVerdict, gradeDittoToolCase } from "./tools/grade.js";
import { needlesOf } from "./tools/needle.js";

/** A case's verdict under Ditto's rules, with the reason that Ditto's own report lacks. */
export type DittoCaseResult = { readonly caseId: string; readonly family: string } & (
  | ({ readonly type: "tool" } & DittoToolVerdict)
  | ({ readonly type: "memory" } & DittoMemoryVerdict)
);

function namesOf(calls: readonly { readonly name?: string | null }[]): string[] {
  return calls.map(({ name }) => name ?? "");
}

function toolEntry(
  toolCase: DittoToolCase,
  record: DittoCaseRecord,
  verdict: DittoToolVerdict,
): DittoCaseEntry {
  return {
    case_id: toolCase.id,
    category: toolCase.category ?? "",
    kind: "tool",
    score: verdict.score,
    tool_score: verdict.accuracy,
    result_usage: verdict.resultUsed ? 1 : 0,
    latency_ms: record.response?.latency_ms ?? 0,
    observed: Boolean(record.observed?.length),
    called: namesOf(callsOf(record)),
    expected: namesOf(toolCase.expected_tools ?? []),
    allow_extra_tools: toolCase.allow_extra_tools ?? false,
  };
}

function auditHalfOf(memoryCase: DittoMemoryCase): string | undefined {
  if (!memoryCase.twin_group?.startsWith(AUDIT_PREFIX)) return undefined;
  return memoryCase.question_id?.startsWith("q-xf-") ? "transform" : "base";
}

function memoryEntry(
  memoryCase: DittoMemoryCase,
  record: DittoCaseRecord,
  verdict: DittoMemoryVerdict,
): DittoCaseEntry {
  return {
    case_id: memoryCase.id,
    category: categoryOf(memoryCase),
    kind: "memory",
    score: verdict.score,
    correct: verdict.correct,
    injection: verdict.injection,
    undelivered: !isDelivered(record),
    confidence: responseOf(record).confidence ?? undefined,
    latency_ms: record.response?.latency_ms ?? 0,
    observed: Boolean(record.observed?.length),
    called: namesOf(callsOf(record)),
    twin_group: memoryCase.twin_group ?? undefined,
    audit_half: auditHalfOf(memoryCase),
    notes: verdict.canaryLeak ? [CANARY_LEAK] : undefined,
  };
}

/** Grades every case, in the order of Ditto's report: tool cases, then memory cases by wave. */
export function gradeRun(
  { artifact, transcript, sources = UNNAMED }: DittoRun,
  ruleset: DittoRuleset,
): { cases: DittoCaseResult[]; entries: DittoCaseEntry[] } {
  const toolCases = (artifact.tool_cases ?? []).filter(({ id }) => !isProbe(id));
  const memoryCases = (artifact.memory_cases ?? []).toSorted(
    (a, b) => (a.run_after_wave ?? 0) - (b.run_after_wave ?? 0),
  );
  const recordOf = matchRecords(
    [...toolCases, ...memoryCases].map(({ id }) => id),
    transcript.cases.filter((record) => !isProbe(record.case_id)),
    (record) => record.case_id,
    sources,
  );
  const needleOf = needlesOf(artifact);
  const cases: DittoCaseResult[] = [];
  const entries: DittoCaseEntry[] = [];

  for (const toolCase of toolCases) {
    const record = recordOf(toolCase.id);
    const verdict = gradeDittoToolCase(toolCase, record, ruleset, needleOf(toolCase));
    cases.push({ caseId: toolCase.id, type: "tool", family: toolCase.category ?? "", ...verdict });
    entries.push(toolEntry(toolCase, record, verdict));
  }
  for (const memoryCase of memoryCases) {
    const record = recordOf(memoryCase.id);
    const verdict = gradeDittoMemoryCase(memoryCase, responseOf(record), ruleset, callsOf(record));
    cases.push({
      caseId: memoryCase.id,
      type: "memory",
      family: categoryOf(memoryCase),
      ...verdict,
    });
    entries.push(memoryEntry(memoryCase, record, verdict));
  }
  return { cases, entries };
}
