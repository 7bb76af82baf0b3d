import { drawProblems, RIDGES_STAGES, summariseEvaluation } from "@tallyproof/consensus";
import { canonicalJson, fields, InfrastructureError, type Json, validate } from "@tallyproof/core";
import { type PatchEvidence, patchRules, type Stage } from "@tallyproof/ledger";
import {
  agentEntry,
  evaluateAgent,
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
import { asTerms } from "./terms.js";

/** Options of {@link patchChallenge}. */
export interface PatchChallengeOptions {
  /** The pool, from `loadTasks`. Every validator needs the same one. */
  readonly tasks: readonly PatchTask[];
  /** Needed to run under a policy that freezes a model. */
  readonly upstream?: Upstream;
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

function plan(params: Json, tasks: readonly PatchTask[]): Stage[] {
  const { stages, model } = validate(paramsSchema(), params, "The patch challenge's params");
  // Drawing once shows a pool that is too small now, and not in the middle of a round.
  drawProblems({ seed: "plan", pool: tasks.map(({ id }) => id), stages });
  const poolHash = patchRules.poolHash(tasks);
  return stages.map(({ name, problems, validators, passAt = 0, leaderShare }, index) => ({
    name,
    validators,
    seed: "round",
    ...(leaderShare !== undefined && { leaderShare }),
    terms: asTerms({ problems, poolHash, model }),
    ...(index === stages.length - 1 ? { role: "final" } : { role: "screener", passAt }),
  }));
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
  serveModel: ModelServer,
): Promise<PatchEvidence> {
  const { stage, files, sandbox, signal } = job;
  const { model } = validate(z.object({ model: frozenModelSchema() }), stage.terms, "The terms");
  const problems = patchRules.draw(job, tasks);
  const drawn = problems.flatMap((id) => tasks.filter((task) => task.id === id));
  const { fault, outcomes, runTimeMs, costUsd } = await evaluateAgent(files, drawn, {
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
  return { pool, outcomes, runTimeMs: Math.round(runTimeMs), costUsd };
}

/** `patch@1`: Ridges' kind of task, in which all validators run an agent on one draw of problems. */
export function patchChallenge(options: PatchChallengeOptions): Challenge {
  const { poolHash, draw, ...rules } = patchRules;
  const serveModel = modelServer(options.upstream);
  return {
    ...rules,
    originality: RESUBMISSION_ORIGINALITY_RULES,
    plan: (params) => plan(params, options.tasks),
    // An agent runs inside each task's image, so its own files are all that there is to seal.
    build(files): Promise<BuildResult> {
      agentEntry(files);
      const image = { digest: `sha256:${hashSourceFiles(files)}`, remove: () => Promise.resolve() };
      return Promise.resolve({ ok: true, image, log: "" });
    },
    run: (job) => run(job, options.tasks, serveModel),
  };
}
