import { allValidatorsAgree, drawProblems, summariseEvaluation } from "@tallyproof/consensus";
import {
  fields,
  hashJson,
  InputError,
  type Json,
  type ProblemOutcome,
  validate,
} from "@tallyproof/core";
import { compareText, problemOutcomeSchema } from "@tallyproof/core/internal";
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
  /** Under `patch@2`, the drawn tasks that fail their own reference solution. They are not run. */
  readonly leftOut?: readonly string[];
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

/**
 * The ids of all tasks. A pinned pool has no `poolHash`, against which anyone could test a guess of
 * a sealed one. Its ids are the names of its folders.
 */
function idsOf({ stage: { terms }, assets }: RunSpec, pool: readonly PoolTask[]): string[] {
  if (terms.poolHash === undefined && assets?.tasks !== undefined) {
    const schema = z.object({ files: z.array(z.object({ path: z.string() })) });
    const { files } = validate(schema, assets.tasks, "The asset tasks");
    return files.flatMap(({ path }) =>
      path.endsWith("/task.toml") ? path.split("/").slice(-2, -1) : [],
    );
  }
  if (
    poolHash(pool) === validate(z.object({ poolHash: z.string() }), terms, "The terms").poolHash
  ) {
    return pool.map(({ id }) => id);
  }
  throw new InputError("POOL_MISMATCH", "The tasks are not those whose hash the policy holds.");
}

function drawIds(seed: string, pool: readonly string[], name: string, problems: number): string[] {
  return drawProblems({ seed, pool, stages: [{ name, problems, validators: 1 }] }).flat();
}

function draw(run: RunSpec, pool: readonly PoolTask[]): string[] {
  const { problems } = validate(z.object({ problems: z.int() }), run.stage.terms, "The terms");
  return drawIds(run.seed, idsOf(run, pool), run.stage.name, problems);
}

/**
 * The stages share a seed, and so one order of the pool. The final stage has its head. A screener
 * takes its turn in the rest, and reaches into the head only if the rest is smaller than it is.
 */
function drawApart(run: RunSpec, pool: readonly PoolTask[]): string[] {
  const count = z.int().min(0);
  const schema = z.object({ problems: count, reserved: count.default(0), skip: count.default(0) });
  const { problems, reserved, skip } = validate(schema, run.stage.terms, "The terms");
  const ids = idsOf(run, pool);
  const order = drawIds(run.seed, ids, "pool", ids.length);
  const rest = order.slice(reserved);
  const turn = skip % Math.max(1, rest.length);
  const preferred = [...rest.slice(turn), ...rest.slice(0, turn), ...order.slice(0, reserved)];
  return preferred.slice(0, problems);
}

function evidenceSchema() {
  return z.object({
    pool: z.array(z.object({ id: z.string(), hash: fields.hash() })),
    outcomes: z.array(problemOutcomeSchema()),
    runTimeMs: z.number().min(0),
    costUsd: z.number().min(0),
  });
}

/** What differs between the versions. */
interface Version {
  readonly id: string;
  readonly draw: PatchRules["draw"];
  readonly schema: () => z.ZodType<PatchEvidence>;
}

function grade(version: Version, run: RunSpec, evidence: Json): RunResult {
  const read = validate(version.schema(), evidence, "The outcomes");
  const { outcomes, leftOut = [], runTimeMs, costUsd } = read;
  const drawn = version.draw(run, read.pool);
  const problems = drawn.filter((id) => !leftOut.includes(id));
  if (problems.length < drawn.length / 2) {
    throw new InputError("INCOMPLETE_RUN", "More than half of the problems are left out.");
  }
  const summary = summariseEvaluation(problems, { validator: "in question", outcomes });
  const stoppedEarly = summary.upperBound < (run.stage.passAt ?? 0);
  if (summary.status !== "complete" && !stoppedEarly) {
    throw new InputError("INCOMPLETE_RUN", `${summary.open.length} problems have no outcome.`);
  }
  return { score: summary.score, runTimeMs, costUsd: costUsd / Math.max(1, outcomes.length) };
}

/** A problem is left out only if all validators left it out. Otherwise those who ran it decide. */
function allSolved(version: Version, run: RunSpec, evidence: readonly Json[]): number {
  const runs = evidence.map((each) => validate(version.schema(), each, "The outcomes"));
  const problemIds = version
    .draw(run, runs[0]?.pool ?? [])
    .filter((id) => runs.some(({ leftOut }) => !leftOut?.includes(id)));
  const evaluations = runs.map(({ outcomes, leftOut = [] }, index) => {
    const abstentions = problemIds
      .filter((id) => leftOut.includes(id))
      .map((problemId) => ({ problemId, solved: true, score: 1, reason: "solved" }));
    return { validator: `${index}`, outcomes: [...outcomes, ...abstentions] };
  });
  const validators = evaluations.map(({ validator }) => validator);
  const agreement = allValidatorsAgree({ problemIds, validators, evaluations });
  if (agreement.status === "final") return agreement.score;
  throw new InputError("INCOMPLETE_RUN", "A validator's outcomes are incomplete.");
}

function rulesOf(version: Version): PatchRules {
  return {
    id: version.id,
    evidence: "private",
    poolHash,
    draw: version.draw,
    grade: (run, evidence) => grade(version, run, evidence),
    allSolved: (run, evidence) => allSolved(version, run, evidence),
  };
}

/** The rules of `patch@1`. Only totals are public; `costUsd` is the mean for one problem. */
export const patchRules: PatchRules = /* @__PURE__ */ rulesOf({
  id: "patch@1",
  draw,
  schema: evidenceSchema,
});

/** The rules of `patch@2`, whose stages draw apart, and which leaves unsound tasks out. */
export const patchRulesV2: PatchRules = /* @__PURE__ */ rulesOf({
  id: "patch@2",
  draw: drawApart,
  schema: () => evidenceSchema().extend({ leftOut: z.array(z.string()).optional() }),
});
