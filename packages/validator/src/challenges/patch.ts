import { drawProblems, RIDGES_STAGES, summariseEvaluation } from "@tallyproof/consensus";
import {
  canonicalJson,
  fields,
  InfrastructureError,
  type Json,
  sum,
  validate,
} from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import {
  type Assets,
  type PatchEvidence,
  type PatchRules,
  patchRules,
  patchRulesV2,
  type PolicyStage,
} from "@tallyproof/ledger";
import {
  agentEntry,
  evaluateAgent,
  findUnsoundTasks,
  journalEntryFormat,
  type PatchTask,
  type ProblemJournal,
} from "@tallyproof/patch-tasks";
import { type BuildResult, hashSourceFiles } from "@tallyproof/sandbox";
import { RESUBMISSION_ORIGINALITY_RULES } from "@tallyproof/similarity";
import * as z from "zod";
import type { Shelf } from "../store/store.js";
import type { Challenge, RunJob } from "./challenge.js";
import { frozenModelSchema, type ModelServer, modelServer, type Upstream } from "./frozen-model.js";
import { pinnedPool } from "./task-pool.js";
import { asTerms } from "./terms.js";

/** Options of {@link patchChallenge}. */
export interface PatchChallengeOptions {
  /** The pool, from `loadTasks`. Every validator needs the same one, unless it is the asset `tasks`. */
  readonly tasks: readonly PatchTask[];
  /** Needed to run under a policy that freezes a model. */
  readonly upstream?: Upstream;
  /** Pass 2 for a new policy. Default 1. */
  readonly version?: 1 | 2;
}

function paramsSchema() {
  const stage = z.strictObject({
    name: z.string(),
    problems: z.int().min(1),
    validators: z.int().min(1),
    passAt: fields.share().optional(),
    leaderShare: fields.share().optional(),
  });
  return z.strictObject({
    stages: z
      .array(stage)
      .min(1)
      .refine((all) => all.at(-1)?.passAt === undefined, "expected no passAt on the last stage")
      .default([...RIDGES_STAGES]),
    model: frozenModelSchema(),
  });
}

function plan(params: Json, own: readonly PatchTask[], assets: Assets | undefined): PolicyStage[] {
  const pinned = pinnedPool(assets);
  const tasks = pinned ?? own;
  const { stages, model } = validate(paramsSchema(), params, "The patch challenge's params");
  // Drawing once shows a pool that is too small now, and not in the middle of a round.
  drawProblems({ seed: "plan", pool: tasks.map(({ id }) => id), stages });
  const poolHash = pinned ? undefined : patchRules.poolHash(tasks);
  return stages.map(({ name, problems, validators, passAt = 0, leaderShare }, index) => ({
    name,
    validators,
    seed: "round",
    ...(leaderShare !== undefined && { leaderShare }),
    terms: asTerms({ problems, poolHash, model }),
    ...(index === stages.length - 1 ? { role: "final" } : { role: "screener", passAt }),
  }));
}

/** One seed for all stages, and each screener's place in the order that it gives. */
function drawnApart(stages: readonly PolicyStage[]): PolicyStage[] {
  const sizes = stages.map(({ terms }) => Number(terms.problems));
  return stages.map((stage, index) => {
    const place = { reserved: sizes.at(-1) ?? 0, skip: sum(sizes.slice(0, index)) };
    const terms = stage.role === "final" ? stage.terms : { ...stage.terms, ...place };
    return { ...stage, seedName: "pool", terms };
  });
}

/** Names the tasks of a draw that are to be left out. */
type Vetting = (drawn: readonly PatchTask[], job: RunJob) => Promise<string[]>;

/** Asks before the agent runs, so that it has no say. A task that proved sound is not tried again. */
function vetting(): Vetting {
  const sound = new Set<string>();
  return async (drawn, { sandbox, signal }) => {
    const untried = drawn.filter((task) => !sound.has(task.hash));
    const unsound = await findUnsoundTasks(untried, { sandbox, signal });
    const ids = unsound.map(({ name }) => name);
    if (ids.length > drawn.length / 2) {
      const message = `Most of the drawn tasks fail their own reference. ${unsound[0]?.explanation ?? ""}`;
      throw new InfrastructureError("NO_SCORE", message);
    }
    for (const task of untried) if (!ids.includes(task.id)) sound.add(task.hash);
    return ids;
  };
}

function journalOn(shelf: Shelf): ProblemJournal {
  const { format, formatVersion } = journalEntryFormat;
  return {
    async read(key) {
      const stored = await shelf.read(`${key}.json`);
      return stored && journalEntryFormat.parse(stored, `${key}.json`).result;
    },
    write: (key, result) =>
      shelf.write(`${key}.json`, canonicalJson({ format, formatVersion, key, result })),
  };
}

async function run(
  job: RunJob,
  tasks: readonly PatchTask[],
  { draw, vet, serveModel }: { draw: PatchRules["draw"]; vet?: Vetting; serveModel: ModelServer },
): Promise<PatchEvidence> {
  const { stage, files, sandbox, signal } = job;
  const { model } = validate(z.object({ model: frozenModelSchema() }), stage.terms, "The terms");
  const drawn = draw(job, tasks).flatMap((id) => tasks.filter((task) => task.id === id));
  const leftOut = await vet?.(drawn, job);
  const kept = drawn.filter(({ id }) => !leftOut?.includes(id));
  const problems = kept.map(({ id }) => id);
  const { fault, outcomes, runTimeMs, costUsd } = await evaluateAgent(files, kept, {
    sandbox,
    signal,
    gateway: await serveModel(model, signal),
    journal: journalOn(job.journal),
    shouldStop: (soFar) =>
      summariseEvaluation(problems, { validator: "", outcomes: soFar }).upperBound <
      (stage.passAt ?? 0),
  });
  if (fault) throw new InfrastructureError("NO_SCORE", fault.message);
  const pool = tasks.map(({ id, hash }) => ({ id, hash }));
  return { pool, outcomes, ...(leftOut && { leftOut }), runTimeMs: Math.round(runTimeMs), costUsd };
}

/**
 * `patch@1` and `patch@2`: Ridges' kind of task, in which all validators run an agent on one draw of
 * problems. Under `patch@2` the stages draw apart, and a task that fails its reference is left out.
 */
export function patchChallenge(options: PatchChallengeOptions): Challenge {
  const version = checkNumber("version", options.version ?? 1, { min: 1, max: 2, integer: true });
  const { poolHash, draw, ...rules } = version === 1 ? patchRules : patchRulesV2;
  const vet = version === 1 ? undefined : vetting();
  const serveModel = modelServer(options.upstream);
  return {
    ...rules,
    originality: RESUBMISSION_ORIGINALITY_RULES,
    plan(params, assets) {
      const stages = plan(params, options.tasks, assets);
      return version === 1 ? stages : drawnApart(stages);
    },
    // An agent runs inside each task's image, so its own files are all that there is to seal.
    build(files): Promise<BuildResult> {
      agentEntry(files);
      const image = { digest: `sha256:${hashSourceFiles(files)}`, remove: () => Promise.resolve() };
      return Promise.resolve({ ok: true, image, log: "" });
    },
    run: (job) => run(job, pinnedPool(job.assets) ?? options.tasks, { draw, vet, serveModel }),
  };
}
