// The one rule by which a submission passes through stages, for `stageProgress` and for a ledger.

/** Where one stage stands: it has its score, or waits, and can then reach `upperBound` at best. */
export type StageStanding<Wait> =
  { readonly score: number } | { readonly waitsFor: Wait; readonly upperBound?: number };

/** Where the walk ended. `early`: the stage was not finished, but its mark was out of reach. */
export type Walk<Stage, Wait> = { readonly stage: Stage } & (
  | { readonly status: "pending"; readonly waitsFor: Wait }
  | { readonly status: "eliminated"; readonly score: number; readonly early: boolean }
  | { readonly status: "scored"; readonly score: number }
);

const ROUNDING_ERROR = 1e-12;

/** The least score that passes a stage, given the leader's score. */
export function passMark(
  stage: { readonly passAt?: number; readonly leaderShare?: number; readonly problems?: number },
  leaderScore = 0,
): number {
  const { passAt = 0, leaderShare = 0, problems = 1e6 } = stage;
  const mark = leaderShare * leaderScore;
  // In doubles 0.9 × 0.8 is a hair above 36 of 50, which would fail an agent that is level.
  const nearest = Math.round(mark * problems) / problems;
  return Math.max(passAt, Math.abs(nearest - mark) < ROUNDING_ERROR ? nearest : mark);
}

/**
 * Takes the stages in order, and asks for the standing of only those that are reached. A score
 * exactly at the mark passes, and the last stage's score is the submission's.
 */
export function walkStages<Stage extends { readonly passAt?: number }, Wait>(
  stages: readonly Stage[],
  standingOf: (stage: Stage) => StageStanding<Wait>,
): Walk<Stage, Wait> {
  for (const [place, stage] of stages.entries()) {
    const standing = standingOf(stage);
    const early = "waitsFor" in standing;
    const score = early ? (standing.upperBound ?? 1) : standing.score;
    if (score < (stage.passAt ?? 0)) return { status: "eliminated", stage, score, early };
    if (early) return { status: "pending", stage, waitsFor: standing.waitsFor };
    if (place === stages.length - 1) return { status: "scored", stage, score };
  }
  throw new RangeError("There is always a stage.");
}
