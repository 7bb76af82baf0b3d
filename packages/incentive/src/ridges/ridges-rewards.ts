import { pow, round6 } from "@tallyproof/core";
import { HOUR } from "@tallyproof/core/internal";
import { type Entry, scoredTimeOf } from "../entry.js";
import {
  type Award,
  type Decision,
  defineMechanism,
  type EntryField,
  type Mechanism,
} from "../mechanism.js";
import { withDefaults } from "../params.js";
import { type CrownChallenge, exclude, type Exclusion, type Reason } from "../weighing.js";
import { type Approval, approve } from "./approval.js";
import { RIDGES_DEFAULTS, type RidgesParams, ridgesParamsSchema } from "./params.js";

const NAME = "ridges";

/** An entry at the moment when its score became final. */
interface Verdict {
  readonly entry: Entry;
  readonly time: number;
  /** Null unless approved. */
  readonly reward: number | null;
  readonly why: Reason;
}

/**
 * Every approved agent is paid, in proportion to how far it improved on the leader of its day.
 * Rewards fade with age. The approvals are replayed from the entries, in the order of `scoredAt`.
 *
 * @throws {@link InputError} `INVALID_FIELD`, naming a parameter that is unknown or out of range.
 */
export function ridgesRewards(overrides: Partial<RidgesParams> = {}): Mechanism {
  const params = withDefaults(NAME, RIDGES_DEFAULTS, ridgesParamsSchema, overrides);
  return defineMechanism({ name: NAME, params, decide: (field) => decide(field, params) });
}

function decide(field: EntryField, params: RidgesParams): Decision {
  // A miner who leaves stops being paid, but the approvals made against its agent stand.
  const { verdicts, leader, challenges } = replayApprovals(field.history, params);
  const payable = new Set(field.entries);
  const rewarded: Verdict[] = [];
  const excluded: Exclusion[] = [];
  for (const verdict of verdicts.filter(({ entry }) => payable.has(entry))) {
    if (verdict.reward === null) excluded.push(exclude(verdict.entry, verdict.why));
    else if (verdict.reward > 0) rewarded.push(verdict);
    else excluded.push(exclude(verdict.entry, ZERO_REWARD));
  }
  return { awards: decayed(rewarded, field.now(), params), excluded, champion: leader, challenges };
}

const ZERO_REWARD: Reason = {
  reason: "zero-reward",
  message: "It is approved, for a reward of 0.",
};
const RECORDED: Reason = { reason: "recorded", message: "Its reward was fixed at its approval." };

function replayApprovals(
  entries: readonly Entry[],
  params: RidgesParams,
): { verdicts: Verdict[]; leader: Entry | undefined; challenges: CrownChallenge[] } {
  const timed = entries.map((entry) => ({ entry, time: scoredTimeOf(entry) }));
  const verdicts: Verdict[] = [];
  const challenges: CrownChallenge[] = [];
  let leader: Verdict | undefined;
  for (const { entry, time } of timed.sort((a, b) => a.time - b.time)) {
    let verdict: Verdict = { entry, time, reward: entry.reward ?? null, why: RECORDED };
    if (entry.reward === undefined) {
      const standing = leader && {
        ...leader.entry,
        hoursSinceApproval: (time - leader.time) / HOUR,
      };
      const approval = approve(entry, standing, params);
      verdict = { entry, time, reward: approval.reward, why: explain(approval, leader?.entry) };
      if (leader) challenges.push(challengeOf(entry, leader.entry, approval, params));
    }
    verdicts.push(verdict);
    if (verdict.reward !== null && (!leader || outranks(entry, leader.entry))) leader = verdict;
  }
  return { verdicts, leader: leader?.entry, challenges };
}

function outranks(entry: Entry, leader: Entry): boolean {
  if (entry.score !== leader.score) return entry.score > leader.score;
  return (entry.cost ?? Infinity) < (leader.cost ?? Infinity);
}

function challengeOf(
  entry: Entry,
  leader: Entry,
  { approved, reason }: Approval,
  { minGain }: RidgesParams,
): CrownChallenge {
  return {
    challenger: entry.id,
    holder: leader.id,
    score: entry.score,
    holderScore: leader.score,
    band: reason === "cheaper" ? 0 : leader.score * minGain,
    basis: reason === "cheaper" ? "saving" : "gain",
    won: approved,
  };
}

function explain(approval: Approval, leader: Entry | undefined): Reason {
  const { reason, gain, saving, units, timeMultiplier } = approval;
  const evidence = { leader: leader?.id ?? null, gain, saving, units, timeMultiplier };
  if (!leader) return { reason, message: "It was approved as the first agent.", evidence };
  const percent = (share: number | null): string => `${(100 * (share ?? 0)).toFixed(1)}%`;
  const message =
    reason === "better"
      ? `It scored ${percent(gain)} above the leader, ${leader.id}.`
      : reason === "cheaper"
        ? `It cost ${percent(saving)} less than the leader, ${leader.id}, at no lower score.`
        : `It is neither enough better nor enough cheaper than the leader, ${leader.id}.`;
  return { reason, message, evidence };
}

function decayed(rewarded: readonly Verdict[], now: number, params: RidgesParams): Award[] {
  // Decay cancels when the shares are scaled, so ages count from the newest reward. That keeps a
  // quiet subnet's rewards from all rounding to 0.
  const newest = Math.min(now, rewarded.at(-1)?.time ?? now);
  return rewarded.map(({ entry, time, reward, why }) => {
    const halvings = Math.max(0, newest - time) / HOUR / params.halfLifeHours;
    const ageHours = round6(Math.max(0, now - time) / HOUR);
    const share = (reward ?? 0) * pow(0.5, halvings);
    return { entry, share, ...why, evidence: { ...why.evidence, reward, ageHours } };
  });
}
