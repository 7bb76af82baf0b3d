import type { Difference, FamilyResult } from "@tallyproof/composite";
import { groupBy, mean, standardError } from "@tallyproof/core";
import {
  compareDittoReports,
  type DittoReport,
  type DittoRescore,
  explainDittoCases,
  rescoreDittoRun,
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
  verdictOn,
} from "./run-view.js";

/** More than Ditto's rounding of the gates can account for. */
const ROUNDING = 1e-5;
const AFTER_OUTSIDE_FACTORS = new Set(["composite", "standardError"]);

interface Attempt {
  readonly rules: DittoRules;
  readonly score: DittoRescore;
  readonly differences: Difference[] | undefined;
}

function attempt({ ditto, published }: TheirRun, rules: DittoRules): Attempt {
  const scope = rules === "practice" ? "practice" : "scored";
  const score = rescoreDittoRun(ditto, { scope, july: rules === "july", published });
  return { rules, score, differences: published && compareDittoReports(score.report, published) };
}

/** Neither file records the scope, so a report is held against both before it is called wrong. */
function likeliest(run: TheirRun): Attempt {
  const scored = attempt(run, "scored");
  if (!scored.differences?.length) return scored;
  const practice = attempt(run, "practice");
  return practice.differences?.length === 0 ? practice : scored;
}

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

/** Scores a run as Ditto's scorer does, and compares that with its report. */
export function viewDittoRun(run: TheirRun, chosen?: DittoRules): RunView {
  const { rules, score, differences } = chosen ? attempt(run, chosen) : likeliest(run);
  const verdict = verdictOn(differences);
  const message =
    "All that follows from the two files matches. The rest is the validator's word: see what is taken on trust.";
  const isPartial = verdict.status === "holds" && score.unproven.length > 0;
  const claims = run.published ? claimsOf(figuresOf(run.published), figuresOf(score.report)) : [];
  return {
    verdict: isPartial ? { status: "unchecked", message } : verdict,
    claims: claims.map((claim) => discounted(claim, score)),
    differences: differences ?? [],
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
    dittoRules: rules,
  };
}
