import {
  allValidatorsAgree,
  type ValidatorOutcomes,
  outcomeFromRidgesRun,
  RIDGES_LIVE_AGREEMENT,
  summariseEvaluation,
} from "@tallyproof/consensus";
import { formatTime, parseTime } from "@tallyproof/core";
import { DAY } from "@tallyproof/core/internal";
import { parseDittoLedger } from "@tallyproof/ditto";
import {
  type KingParams,
  mechanismFromConfig,
  REDTEAM_LIVE,
  ridgesApproval,
  similarityFactor,
} from "@tallyproof/incentive";
import { difference } from "../difference.js";
import { checkVectors, type Suite } from "../suite.js";

const TOLERANCE = 1e-12;

/** A suite over one file of `{input, expected}`. */
function vectorSuite(path: string, compute: (input: never) => unknown): Suite {
  return {
    paths: () => [`mechanisms/${path}`],
    run: (data, file) =>
      checkVectors(data.json(file) as { input: never; expected: unknown }[], (vector) =>
        difference(compute(vector.input), vector.expected, TOLERANCE),
      ),
  };
}

interface KingInput {
  params: {
    margin: number;
    tail_size: number;
    dethrone_z: number;
    champion_share?: number;
    rank_shares?: number[];
    tie_pooling?: boolean;
    ceiling_band_clamp?: boolean;
  };
  entries: unknown[];
  miner_share: number;
}

function king(mechanism: "ditto-july" | "ditto-august", input: KingInput): unknown {
  const given = input.params;
  const params: Partial<KingParams> = {
    margin: given.margin,
    z: given.dethrone_z,
    tailSize: given.tail_size,
    championShare: given.champion_share,
    rankShares: given.rank_shares?.slice(0, given.tail_size + 1),
    tiePooling: given.tie_pooling,
    headroomCap: given.ceiling_band_clamp ? 0.5 : null,
  };
  const burn = { hotkey: "burn", share: 1 - input.miner_share };
  const { entries } = parseDittoLedger(JSON.stringify(input.entries));
  const result = mechanismFromConfig({ mechanism, params, burn }).weigh(entries);
  return {
    champion: result.champion?.id ?? null,
    weights: Object.fromEntries(result.payouts.map(({ hotkey, share }) => [hotkey, share])),
    with_burn: result.weights,
  };
}

interface ApprovalInput {
  candidate_score: number;
  candidate_cost: number | null;
  leader_score: number | null;
  leader_cost: number | null;
  performance_threshold: number;
  cost_threshold: number;
  elapsed_hours: number;
  scale_hours: number;
}

function approval(input: ApprovalInput): unknown {
  const { leader_score: score, elapsed_hours: hoursSinceApproval } = input;
  const result = ridgesApproval(
    { score: input.candidate_score, cost: input.candidate_cost ?? undefined },
    score === null
      ? undefined
      : { score, cost: input.leader_cost ?? undefined, hoursSinceApproval },
    {
      minGain: input.performance_threshold,
      minSaving: input.cost_threshold,
      scaleHours: input.scale_hours,
    },
  );
  return {
    qualified: result.approved,
    performance_delta: result.gain,
    cost_delta: result.saving,
    units: result.units,
    time_multiplier: result.timeMultiplier,
    initial_reward: result.reward,
  };
}

interface RewardsInput {
  now: string;
  half_life_hours: number;
  registered: string[];
  approved: {
    agent_id: string;
    miner_hotkey: string;
    initial_reward: number;
    approved_at: string;
  }[];
}

function rewards({ now, registered, approved, half_life_hours }: RewardsInput): unknown {
  const entries = approved.map((agent) => ({
    id: agent.agent_id,
    hotkey: agent.miner_hotkey,
    score: 0,
    firstSeen: agent.approved_at,
    reward: agent.initial_reward,
  }));
  const { weights, payouts } = mechanismFromConfig({
    mechanism: "ridges",
    params: { halfLifeHours: half_life_hours },
    burn: { hotkey: "owner", share: 0 },
  }).weigh(entries, { now, registered });
  return {
    hotkey_weights: weights,
    agent_weights: Object.fromEntries(payouts.map(({ id, weight }) => [id, weight])),
  };
}

interface ConsensusInput {
  evaluations: {
    validator: string;
    runs: { reward?: number; tests?: string[]; error_code?: number; pending?: boolean }[];
  }[];
}

const RIDGES_STATUS = { running: "running", faulted: "failure", complete: "success" };

function consensus(input: ConsensusInput): unknown {
  const problemIds = [...(input.evaluations[0]?.runs.keys() ?? [])].map(String);
  const evaluations = input.evaluations.map(({ validator, runs }): ValidatorOutcomes => ({
    validator,
    outcomes: runs.flatMap((run, index) =>
      run.pending ? [] : outcomeFromRidgesRun(String(index), { ...run, errorCode: run.error_code }),
    ),
  }));
  const validators = [...new Set(evaluations.map(({ validator }) => validator))];
  const agreed = allValidatorsAgree({ problemIds, validators, evaluations }, RIDGES_LIVE_AGREEMENT);
  return {
    evaluations: evaluations.map((evaluation) => {
      const { status, score, upperBound } = summariseEvaluation(problemIds, evaluation);
      return { status: RIDGES_STATUS[status], score, upper_bound: upperBound };
    }),
    consensus:
      agreed.status === "final"
        ? { validator_count: agreed.counted.length, score: agreed.score }
        : null,
  };
}

interface RedTeamInput {
  miners: { score: number; similarity: number; age_days: number }[];
}

function redTeam({ miners }: RedTeamInput): unknown {
  const now = "2026-08-01T00:00:00Z";
  const entries = miners.map(({ score, similarity, age_days }, index) => {
    const firstSeen = formatTime(parseTime(now) - Math.round(age_days * DAY));
    return { id: String(index), hotkey: String(index), score, similarity, firstSeen };
  });
  const result = mechanismFromConfig({ mechanism: "redteam-live" }).weigh(entries, { now });
  const refused = result.excluded.filter(
    ({ reason }) => reason === "too-similar" || reason === "score-too-low",
  );
  return {
    accepted: entries.map((entry) => refused.every(({ id }) => id !== entry.id)),
    adjusted: miners.map(
      ({ score, similarity }) => score * similarityFactor(similarity, REDTEAM_LIVE),
    ),
    weights: entries.map(({ hotkey }) => result.weights[hotkey] ?? 0),
  };
}

export default [
  vectorSuite("koth-july.json", (input: KingInput) => king("ditto-july", input)),
  vectorSuite("koth-august.json", (input: KingInput) => king("ditto-august", input)),
  vectorSuite("ridges-approval.json", approval),
  vectorSuite("ridges-weights.json", rewards),
  vectorSuite("ridges-consensus.json", consensus),
  vectorSuite("redteam-weights.json", redTeam),
] satisfies Suite[];
