import type { FamilyResult } from "@tallyproof/composite";
import { mean, standardError } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import {
  type DittoReport,
  type DittoRescore,
  type DittoVerification,
  explainDittoCases,
  rescoreDittoRun,
  verifyDittoRun,
} from "@tallyproof/ditto";
import type { TheirRun } from "./run-files.js";
import {
  type Claim,
  claimsOf,
  type DittoRules,
  type Factor,
  type Figures,
  type RunView,
  unproved,
  verdictOf,
} from "./run-view.js";

/** More than Ditto's rounding of the gates can account for. */
const ROUNDING = 1e-5;
const AFTER_OUTSIDE_FACTORS = new Set(["composite", "standardError"]);

function figuresOf(report: DittoReport): Figures {
  return new Map([
    ["composite", report.composite],
    ["standardError", report.composite_stderr],
    ["beforeOutsideFactors", report.raw_composite],
    ["toolMean", report.tool_mean],
    ["memoryMean", report.memory_mean],
  ]);
}

function factorsOf({ gates, gate, unproven }: DittoRescore): Factor[] {
  const product = gates.reduce((total, { factor }) => total * factor, 1);
  const explanation = "Ditto limits what efficiency, consistency and over-calling cost together.";
  const bound = { name: "common-bound", factor: gate / product, explanation };
  const outside = unproven.flatMap(({ part, factor, explanation }) =>
    factor === undefined ? [] : [{ name: part, factor, explanation: `On trust. ${explanation}` }],
  );
  return [...gates, ...(gate - product > ROUNDING ? [bound] : []), ...outside];
}

function familiesOf({ cases }: DittoRescore): FamilyResult[] {
  return [...groupBy(cases, ({ type, family }) => `${type} ${family}`).values()].map((members) => {
    const [{ type, family }] = members;
    const scores = members.map(({ score }) => score);
    const spread = standardError(scores);
    return { type, family, cases: scores.length, mean: mean(scores), standardError: spread };
  });
}

/** A figure whose last factor is the report's own word, or left out of it, is not proved. */
function discounted(claim: Claim, { unproven }: DittoRescore): Claim {
  const hasOutsideFactor = unproven.some(
    ({ factor, status }) => factor !== undefined || status === "missing",
  );
  return hasOutsideFactor && AFTER_OUTSIDE_FACTORS.has(claim.name) ? unproved(claim) : claim;
}

/** A link can choose the rules, so a match under any but the chain's says which they were. */
function checkUnder(
  { ditto, published }: TheirRun,
  chosen?: DittoRules,
): DittoVerification | undefined {
  if (!published) return undefined;
  const july = chosen === "july";
  const check = verifyDittoRun(ditto, published, { scope: july ? "scored" : chosen, july });
  if (check.status === "differs" || chosen === undefined || chosen === "scored") return check;
  if (july) {
    return { ...check, explanation: `${check.explanation} That is under the rules of 13 July.` };
  }
  const unchosen = verifyDittoRun(ditto, published);
  return unchosen.reason === "practice-only" ? unchosen : check;
}

/** Scores a run as Ditto's scorer does, and compares that with its report. */
export function viewDittoRun(run: TheirRun, chosen?: DittoRules): RunView {
  const july = chosen === "july";
  const scope = july ? "scored" : chosen;
  const check = checkUnder(run, chosen);
  const score = check?.recomputed ?? rescoreDittoRun(run.ditto, { scope: scope ?? "scored", july });
  const claims = run.published ? claimsOf(figuresOf(run.published), figuresOf(score.report)) : [];
  return {
    verdict: verdictOf(check),
    claims: claims.map((claim) => discounted(claim, score)),
    differences: check?.differences ?? [],
    trusted: [
      ...score.unproven.map(({ explanation }) => explanation),
      "That these are the files that the validator signed. Compare their hashes with the published ones.",
    ],
    facts: [
      ["Seed", score.seed],
      ["Benchmark", `Ditto, version ${score.benchVersion}`],
      ["Ruleset", score.ruleset.id],
      ["Artifact hash", score.datasetHash ?? ""],
      ["Transcript hash", score.transcriptHash ?? ""],
    ],
    breakdown: {
      ...score,
      gates: factorsOf(score),
      families: familiesOf(score),
      cases: explainDittoCases(run.ditto, score.cases),
      isCeiling: score.unproven.some(({ status }) => status === "missing"),
    },
    dittoRules: chosen ?? score.scope,
  };
}
