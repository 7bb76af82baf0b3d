import { explainCases, type ExplainedCase } from "@tallyproof/composite";
import { convertCases, convertRecord } from "./convert/run.js";
import { decidingSpan, spanOf } from "./deciding-words.js";
import { responseOf } from "./files/fields.js";
import type { DittoRun } from "./files/run.js";
import type { DittoCaseResult } from "./grade-run.js";

/** Joins Ditto's verdicts to their cases and responses, which are shown in our formats. */
export function explainDittoCases(
  { artifact, transcript }: DittoRun,
  results: readonly DittoCaseResult[],
): ExplainedCase[] {
  const cases = convertCases(artifact);
  const responses = new Map(transcript.cases.map((record) => [record.case_id, responseOf(record)]));
  const memoryCases = new Map(artifact.memory_cases?.map((each) => [each.id, each]));
  const decoys = new Map(cases.toolCases.map(({ id, resultUsage }) => [id, resultUsage?.decoy]));

  function marked(result: DittoCaseResult): Pick<ExplainedCase, "span"> {
    const { caseId, type, reason } = result;
    const [response = {}, memoryCase] = [responses.get(caseId), memoryCases.get(caseId)];
    const span =
      type === "memory"
        ? memoryCase && decidingSpan(memoryCase, response, reason)
        : spanOf(response, reason === "decoy-quoted" ? [decoys.get(caseId)] : [], ["text"]);
    return span ? { span } : {};
  }

  return explainCases(
    cases,
    { cases: transcript.cases.map(convertRecord) },
    results.map((result) => ({
      ...(result.type === "tool" ? result : { ...result, baitEchoed: result.canaryLeak }),
      ...marked(result),
    })),
  );
}
