import { allValidatorsAgree, drawProblems, summariseEvaluation } from "@tallyproof/consensus";
import {
  compareText,
  fields,
  hashJson,
  InputError,
  type Json,
  type ProblemOutcome,
  problemOutcomeSchema,
  validate,
} from "@tallyproof/core";
import * as z from "zod";
import type { RunResult } from "../records/signed.js";
import type { ChallengeRules, RunSpec } from "./challenge-rules.js";

/** One task of a pool, by its id and the hash of its files. */
export interface PoolTask {
  readonly id: string;
  readonly hash: string;
}

/** What one validator found in one stage of the patch challenge. It stays private. */
export interface PatchEvidence {
  readonly pool: readonly PoolTask[];
  readonly outcomes: readonly ProblemOutcome[];
  /** Over all the problems that were run. */
  readonly runTimeMs: number;
  readonly costUsd: number;
}

/** The patch challenge's rules, with what a validator needs to follow them. */
export interface PatchRules extends ChallengeRules {
  /** What a stage's terms hold as `poolHash`. */
  readonly poolHash: (pool: readonly PoolTask[]) => string;
  /** The ids of the problems that a run's seed draws from the pool. */
  readonly draw: (run: RunSpec, pool: readonly PoolTask[]) => string[];
}

function poolHash(pool: readonly PoolTask[]): string {
  const tasks = pool.map(({ id, hash }) => ({ id, hash }));
  return hashJson(tasks.sort((a, b) => compareText(a.id, b.id)));
}

function draw({ stage, seed }: RunSpec, pool: readonly PoolTask[]): string[] {
  const schema = z.object({ problems: z.int(), poolHash: z.string() });
  const terms = validate(schema, stage.terms, "The terms");
  if (poolHash(pool) !== terms.poolHash) {
    throw new InputError("POOL_MISMATCH", "The tasks are not those whose hash the policy holds.");
  }
  const stages = [{ name: stage.name, problems: terms.problems, validators: 1 }];
  return drawProblems({ seed, pool: pool.map(({ id }) => id), stages }).flat();
}

function readEvidence(evidence: Json): PatchEvidence {
  const schema = z.object({
    pool: z.array(z.object({ id: z.string(), hash: fields.hash() })),
    outcomes: z.array(problemOutcomeSchema()),
    runTimeMs: z.number().min(0),
    costUsd: z.number().min(0),
  });
  return validate(schema, evidence, "The outcomes");
}

function grade(run: RunSpec, evidence: Json): RunResult {
  const { pool, outcomes, runTimeMs, costUsd } = readEvidence(evidence);
  const summary = summariseEvaluation(draw(run, pool), { validator: "in question", outcomes });
  const stoppedEarly = summary.upperBound < (run.stage.passAt ?? 0);
  if (summary.status !== "complete" && !stoppedEarly) {
    throw new InputError("INCOMPLETE_RUN", `${summary.open.length} problems have no outcome.`);
  }
  return { score: summary.score, runTimeMs, costUsd: costUsd / Math.max(1, outcomes.length) };
}

function allSolved(run: RunSpec, evidence: readonly Json[]): number {
  const runs = evidence.map(readEvidence);
  const evaluations = runs.map(({ outcomes }, index) => ({ validator: `${index}`, outcomes }));
  const agreement = allValidatorsAgree({
    problemIds: draw(run, runs[0]?.pool ?? []),
    validators: evaluations.map(({ validator }) => validator),
    evaluations,
  });
  if (agreement.status === "final") return agreement.score;
  throw new InputError("INCOMPLETE_RUN", "A validator's outcomes are incomplete.");
}

/** The rules of `patch@1`. Only totals are public; `costUsd` is the mean for one problem. */
export const patchRules: PatchRules = {
  id: "patch@1",
  evidence: "private",
  poolHash,
  draw,
  grade,
  allSolved,
};
