import type { Estimate } from "@tallyproof/composite";
import { round6 } from "@tallyproof/core";
import type { DittoReport } from "../files/report.js";
import type { DittoRuleset } from "../ruleset.js";

/** A part of a Ditto score that the artifact and the transcript cannot prove. */
export interface DittoUnproven {
  readonly part: "tokens" | "evidence-gates" | "tool-provenance" | "aliases";
  /** `trusted` is the validator's word. `missing` needs a report, and may lower the composite. */
  readonly status: "trusted" | "missing";
  /** What the part multiplied the composite by, where it is a factor. */
  readonly factor?: number;
  readonly explanation: string;
}

interface Outcome {
  readonly composite: Estimate;
  readonly unproven: readonly DittoUnproven[];
}

/** In scored runs of versions 5 and 6: up to 10% off for tokens over budget. A budget of 0 is none. */
export function dittoTokenPenalty(
  raw: Estimate,
  tokens: number,
  budget: number,
): Estimate & { readonly multiplier: number } {
  const excess = budget > 0 && tokens > budget ? tokens / budget - 1 : 0;
  const multiplier = Math.max(0.9, 1 - 0.1 * (excess / (1 + excess)));
  const value = round6(raw.value * multiplier);
  return { value, standardError: round6(raw.standardError * multiplier), multiplier };
}

function missing(raw: Estimate, part: DittoUnproven["part"], explanation: string): Outcome {
  return { composite: raw, unproven: [{ part, status: "missing", explanation }] };
}

function withTokens(raw: Estimate, published: DittoReport | undefined): Outcome {
  const counts = published?.details?.token_efficiency;
  if (!counts) {
    const explanation = "Only a report has the validator's token count. It can take off up to 10%.";
    return missing(raw, "tokens", explanation);
  }
  const { observed_total_tokens: tokens = 0, baseline_total_tokens: budget = 0 } = counts;
  const { multiplier: factor, ...composite } = dittoTokenPenalty(raw, tokens, budget);
  const explanation = `The report counts ${tokens} tokens against a budget of ${budget}.`;
  return { composite, unproven: [{ part: "tokens", status: "trusted", factor, explanation }] };
}

/** The gates can only lower a score, so a report is believed up to what was recomputed. */
function withEvidence(raw: Estimate, published: DittoReport | undefined): Outcome {
  const part = "evidence-gates";
  if (!published) {
    const explanation =
      "Only a report has the evidence gates' outcome. They can zero the composite.";
    return missing(raw, part, explanation);
  }
  const value = Math.min(raw.value, published.composite);
  const lowered = value < raw.value;
  const error = lowered ? Math.min(raw.standardError, published.composite_stderr ?? 0) : undefined;
  const factor = lowered ? round6(value / raw.value) : 1;
  const explanation = "The factor is the report's composite over the recomputed one, at most 1.";
  return {
    composite: { value, standardError: error ?? raw.standardError },
    unproven: [{ part, status: "trusted", factor, explanation }],
  };
}

function claimsInTranscript({ version, scope, july }: DittoRuleset): DittoUnproven[] {
  const claims: DittoUnproven[] = [];
  if (version >= 9) {
    const explanation = "The validator translated the harness's ids back with a private map.";
    claims.push({ part: "aliases", status: "trusted", explanation });
  }
  if (version >= 10 && scope === "scored" && !july) {
    const explanation = "The transcript says whether the model asked for each observed call.";
    claims.push({ part: "tool-provenance", status: "trusted", explanation });
  }
  return claims;
}

/** Applies the figures that only a published report has, and lists all that is not proven. */
export function applyOutsideFigures(
  raw: Estimate,
  ruleset: DittoRuleset,
  published: DittoReport | undefined,
): Outcome {
  const { version, scope, july } = ruleset;
  let outcome: Outcome = { composite: raw, unproven: [] };
  if (scope === "scored" && !july) {
    if (version === 5 || version === 6) outcome = withTokens(raw, published);
    if (version >= 9) outcome = withEvidence(raw, published);
  }
  return { ...outcome, unproven: [...outcome.unproven, ...claimsInTranscript(ruleset)] };
}
