import { fields, InputError, randomStream } from "@tallyproof/core";
import { checkNumber, checkObject } from "@tallyproof/core/internal";
import * as z from "zod";
import { checkObjects } from "../arguments.js";
import { checkDistinct } from "./evaluation.js";
import { passMark } from "./walk.js";

/** One step that an agent must pass. The last stage's score is the agent's score. */
export interface ProblemStage {
  readonly name: string;
  /** How many problems are drawn. */
  readonly problems: number;
  /** How many validators each run all of them. */
  readonly validators: number;
  /** The least share of the problems that passes. Default 0. */
  readonly passAt?: number;
  /** The agent must also reach this share of the leader's score, if there is a leader. Default 0. */
  readonly leaderShare?: number;
}

/** Ridges' published stages: two screeners, then three validators. */
export const RIDGES_STAGES: readonly ProblemStage[] = [
  { name: "screener-1", problems: 20, validators: 1, passAt: 0.45 },
  { name: "screener-2", problems: 20, validators: 1, passAt: 0.6 },
  { name: "validators", problems: 50, validators: 3 },
];

/** The schema of a list of {@link ProblemStage}s, for configuration files. */
export function stagesSchema(): z.ZodType<readonly ProblemStage[]> {
  const stage = z.strictObject({
    name: z.string().min(1),
    problems: z.int().min(1),
    validators: z.int().min(1),
    passAt: fields.share().optional(),
    leaderShare: fields.share().optional(),
  });
  return z.array(stage).min(1);
}

/** What fixes the problems of every stage. */
export interface ProblemDraw {
  readonly seed: string;
  /** The ids of all problems, in any order. */
  readonly pool: readonly string[];
  /** Default {@link RIDGES_STAGES}. */
  readonly stages?: readonly ProblemStage[];
}

/** What fixes a whole plan. */
export interface PlanInput extends ProblemDraw {
  /** The validators to draw from, in any order. They do not affect which problems are drawn. */
  readonly validators: readonly string[];
  /** The approved leader's score, for stages with a `leaderShare`. */
  readonly leaderScore?: number;
}

/** A stage with its problems and validators settled. Plain data: reassign a validator freely. */
export interface PlannedStage {
  readonly name: string;
  readonly problemIds: readonly string[];
  readonly validators: readonly string[];
  readonly passAt: number;
}

/**
 * Draws each stage's problems, one list for each stage. All validators share the draw. Stages
 * overlap only as far as the pool is too small to keep them apart.
 *
 * @throws {@link InputError} `POOL_TOO_SMALL`, `DUPLICATE_ID`, `EMPTY_LIST` or `OUT_OF_RANGE`.
 */
export function drawProblems(draw: ProblemDraw): string[][] {
  const { seed, pool, stages: given = RIDGES_STAGES } = checkObject("draw", draw);
  const stages = readStages(given);
  checkDistinct("The problem pool", pool);
  const sorted = pool.toSorted();
  const used = new Set<string>();
  return stages.map(({ name, problems }) => {
    if (problems > pool.length) {
      throw new InputError(
        "POOL_TOO_SMALL",
        `Stage ${name} draws ${problems} problems from a pool of ${pool.length}. Add problems or make the stage smaller.`,
      );
    }
    const shuffled = randomStream(seed, "stage-problems", name).shuffle(sorted);
    const freshFirst = shuffled.toSorted((a, b) => Number(used.has(a)) - Number(used.has(b)));
    const drawn = freshFirst.slice(0, problems);
    for (const id of drawn) used.add(id);
    return drawn;
  });
}

/**
 * Settles each stage's problems, validators and threshold from a seed.
 *
 * @throws {@link InputError} `TOO_FEW_VALIDATORS`, or as {@link drawProblems} does.
 */
export function planStages(input: PlanInput): PlannedStage[] {
  const { seed, validators, stages = RIDGES_STAGES, leaderScore = 0 } = checkObject("input", input);
  checkDistinct("validators", validators);
  checkNumber("leaderScore", leaderScore, { min: 0, max: 1 });
  const draws = drawProblems(input);
  return readStages(stages).map((stage, index) => {
    const { name, validators: needed } = stage;
    if (needed > validators.length) {
      throw new InputError(
        "TOO_FEW_VALIDATORS",
        `Stage ${name} needs ${needed} validators and there are ${validators.length}. Add validators or ask for fewer.`,
      );
    }
    const random = randomStream(seed, "stage-validators", name);
    return {
      name,
      problemIds: draws[index] ?? [],
      validators: random.sample(validators.toSorted(), needed).sort(),
      passAt: passMark(stage, leaderScore),
    };
  });
}

function readStages(given: readonly ProblemStage[]): ProblemStage[] {
  const stages = checkObjects("stages", given);
  const names = stages.map(({ name }) => name);
  checkDistinct("stages", names);
  for (const [index, { problems, validators, passAt = 0, leaderShare = 0 }] of stages.entries()) {
    checkNumber(`stages[${index}].problems`, problems, { min: 1, integer: true });
    checkNumber(`stages[${index}].validators`, validators, { min: 1, integer: true });
    checkNumber(`stages[${index}].passAt`, passAt, { min: 0, max: 1 });
    checkNumber(`stages[${index}].leaderShare`, leaderShare, { min: 0, max: 1 });
  }
  return stages;
}
