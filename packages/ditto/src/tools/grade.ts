import { gradeCalls, type ToolVerdict } from "@tallyproof/grader";
import { convertCalls } from "../convert/response.js";
import { convertExpectedTools } from "../convert/tool-case.js";
import { callsOf, responseOf } from "../files/fields.js";
import type { DittoCaseRecord, DittoToolCase } from "../files/types.js";
import type { DittoRuleset } from "../ruleset.js";
import { normalForm } from "../text/normal-form.js";
import { hasSignedNumber } from "../text/occurrences.js";
import { type DittoToolAttempt, isCapped } from "./attempt.js";
import { type Needle, needsResult } from "./needle.js";

/** What Ditto's scorer makes of a tool case. Its reports call `accuracy` the `tool_score`. */
export interface DittoToolVerdict extends ToolVerdict {
  /** The prose quotes the needle and not the decoy. */
  readonly resultUsed: boolean;
  /** The cap on unobserved calls concerns the case, even if its score was lower already. */
  readonly capped: boolean;
}

function joinDigitGroups(text: string): string {
  return text.replace(/(?<=\d)[, ](?=\d)/g, "");
}

/** Grades a tool case as Ditto does, faults included. `needle` is for a case about result usage. */
export function gradeDittoToolCase(
  toolCase: DittoToolCase,
  record: DittoCaseRecord,
  ruleset: DittoRuleset,
  needle?: Needle,
): DittoToolVerdict {
  const response = responseOf(record);
  const prose = needsResult(toolCase) ? joinDigitGroups(normalForm(response.final_text ?? "")) : "";
  const carries = (figure = ""): boolean =>
    prose !== "" && hasSignedNumber(prose, joinDigitGroups(normalForm(figure)));
  const attempt: DittoToolAttempt = {
    toolCase,
    expectedCalls: convertExpectedTools(toolCase),
    record,
    response,
    calls: convertCalls(callsOf(record)),
    observed: Boolean(record.observed?.length),
    hasNeedle: carries(needle?.needle),
    hasDecoy: carries(needle?.decoy),
  };
  const { score, rule, reason, explanation, accuracy, steps } = gradeCalls(attempt, ruleset.tools);
  const resultUsed = attempt.hasNeedle && !attempt.hasDecoy;
  return {
    score,
    rule,
    reason,
    explanation,
    accuracy,
    steps,
    resultUsed,
    capped: isCapped(attempt),
  };
}
