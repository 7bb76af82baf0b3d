import { log1p } from "@tallyproof/core";
import { checkNumber, checkObject } from "@tallyproof/core/internal";
import { withDefaults } from "../params.js";
import { RIDGES_DEFAULTS, type RidgesParams, ridgesParamsSchema } from "./params.js";

/** An agent as approval sees it. */
export interface Standing {
  readonly score: number;
  /** Its mean cost for one problem, if known. */
  readonly cost?: number;
}

/** The approved agent to improve on. */
export interface Leader extends Standing {
  readonly hoursSinceApproval: number;
}

/** Whether an agent is approved, and for how much. */
export interface Approval {
  readonly approved: boolean;
  readonly reason: "first-agent" | "better" | "cheaper" | "no-improvement" | "negative-score";
  /** Score above the leader's, as a share of it. */
  readonly gain: number | null;
  /** Cost below the leader's, as a share of it. Null if a cost is unknown or the leader's is 0. */
  readonly saving: number | null;
  /** How many least improvements it amounts to, compounded. */
  readonly units: number;
  /** Grows with the time for which the leader has stood. */
  readonly timeMultiplier: number;
  /** Units times the multiplier. Null unless approved. */
  readonly reward: number | null;
}

const FIRST_AGENT_UNITS = 100;
const RELATIVE_TOLERANCE = 1e-9;

/**
 * Ridges' approval of one agent against the leader, if there is one.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` or `INVALID_FIELD`
 * @example
 * ridgesApproval({ score: 0.618 }, { score: 0.6, hoursSinceApproval: 12 }); // 1 unit, doubled
 */
export function ridgesApproval(
  standing: Standing,
  leading: Leader | undefined,
  overrides: Partial<RidgesParams> = {},
): Approval {
  const candidate = checkObject("candidate", standing);
  const leader = leading ? checkObject("leader", leading) : undefined;
  checkNumber("candidate.score", candidate.score);
  checkNumber("candidate.cost", candidate.cost ?? 0, { min: 0 });
  checkNumber("leader.score", leader ? leader.score : 0);
  checkNumber("leader.cost", leader?.cost ?? 0, { min: 0 });
  checkNumber("leader.hoursSinceApproval", leader?.hoursSinceApproval ?? 0);
  const params = withDefaults("ridges", RIDGES_DEFAULTS, ridgesParamsSchema, overrides);
  return approve(candidate, leader, params);
}

/** {@link ridgesApproval} for inputs that are already checked. */
export function approve(
  candidate: Standing,
  leader: Leader | undefined,
  params: RidgesParams,
): Approval {
  const hours = Math.max(0, leader?.hoursSinceApproval ?? 0);
  const timeMultiplier = 1 + Math.sqrt(hours / params.scaleHours);
  const improvement = improvementOn(leader, candidate, params);
  const approved = improvement.reason !== "no-improvement" && candidate.score >= 0;
  const reward = approved ? improvement.units * timeMultiplier : null;
  return { approved, ...improvement, timeMultiplier, reward };
}

function improvementOn(
  leader: Standing | undefined,
  { score, cost }: Standing,
  { minGain, minSaving }: RidgesParams,
): Pick<Approval, "reason" | "gain" | "saving" | "units"> {
  if (score < 0) return { reason: "negative-score", gain: null, saving: null, units: 0 };
  if (!leader) {
    return { reason: "first-agent", gain: null, saving: null, units: FIRST_AGENT_UNITS * score };
  }
  const gain = leader.score > 0 ? (score - leader.score) / leader.score : score > 0 ? minGain : 0;
  const saving = cost !== undefined && leader.cost ? (leader.cost - cost) / leader.cost : null;

  const gainUnits = gain > 0 ? log1p(gain) / log1p(minGain) : 0;
  const savingUnits =
    saving !== null && saving > 0 ? Math.min(log1p(-saving) / log1p(-minSaving), 1 / minSaving) : 0;
  const cheaper = score >= leader.score && saving !== null && reaches(saving, minSaving);
  const reason = reaches(gain, minGain) ? "better" : cheaper ? "cheaper" : "no-improvement";
  return { reason, gain, saving, units: gainUnits + savingUnits };
}

/** Forgives the rounding in a figure that is exactly on the threshold in decimal. */
function reaches(value: number, threshold: number): boolean {
  return threshold - value <= RELATIVE_TOLERANCE * threshold;
}
