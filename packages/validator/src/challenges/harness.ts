import { findRuleset, rulesetHash } from "@tallyproof/composite";
import { fields, type Json, RUN_SIZES, type RunSize, validate } from "@tallyproof/core";
import { generateDataset, LATEST_GENERATOR_VERSION } from "@tallyproof/dataset-generator";
import { type HarnessExtensions, harnessRules, type Stage } from "@tallyproof/ledger";
import { runSubmission } from "@tallyproof/runner";
import { RESUBMISSION_ORIGINALITY_RULES } from "@tallyproof/similarity";
import * as z from "zod";
import type { Challenge } from "./challenge.js";
import { frozenModelSchema, modelServer, type Upstream } from "./frozen-model.js";
import { asTerms } from "./terms.js";

/** Options of {@link harnessChallenge}. */
export interface HarnessChallengeOptions extends HarnessExtensions {
  /** Needed to run under a policy that freezes a model. */
  readonly upstream?: Upstream;
}

function limitsSchema() {
  const atLeast = (min: number) => z.int().min(min).optional();
  return z.strictObject({
    memoryMb: atLeast(16),
    cpus: z.number().min(0.01).optional(),
    pids: atLeast(16),
    diskMb: atLeast(1),
  });
}

const runTerms = () => ({
  model: frozenModelSchema(),
  limits: limitsSchema().optional(),
  startTimeoutSeconds: z.number().gt(0).max(3600).default(180),
  caseTimeoutSeconds: z.number().gt(0).max(3600).default(300),
  runTimeoutSeconds: z.number().gt(0).max(86_400).default(7200),
});

function paramsSchema() {
  const size = z.enum(RUN_SIZES);
  return z.strictObject({
    size: size.default("full"),
    generatorVersion: z.int().default(LATEST_GENERATOR_VERSION),
    ruleset: z.string().default("default"),
    validators: z.int().min(1).default(3),
    screeners: z.array(z.strictObject({ size, passAt: fields.share() })).default([]),
    compareBehaviour: z.boolean().default(true),
    ...runTerms(),
  });
}

function plan(params: Json, { rulesets, families, tools }: HarnessExtensions): Stage[] {
  const { size, validators, screeners, compareBehaviour, ...shared } = validate(
    paramsSchema(),
    params,
    "The harness challenge's params",
  );
  const ruleset = findRuleset(shared.ruleset, rulesets);
  // Generating once also shows a wrong version or family now, and not in the middle of a round.
  const { generatorVersion } = shared;
  const { extensions = [] } = generateDataset({
    seed: "plan",
    size: "small",
    generatorVersion,
    families,
    tools,
  });
  const termsAt = (runSize: RunSize): Stage["terms"] =>
    asTerms({
      ...shared,
      size: runSize,
      ruleset: ruleset.id,
      rulesetHash: rulesetHash(ruleset),
      extensions,
    });

  const stages = screeners.map(({ size: runSize, passAt }, index): Stage => ({
    name: `screener-${index + 1}`,
    role: "screener",
    validators: 1,
    seed: "own",
    passAt,
    terms: termsAt(runSize),
  }));
  stages.push({ name: "validators", role: "final", validators, seed: "own", terms: termsAt(size) });
  if (!compareBehaviour) return stages;
  return [
    ...stages,
    {
      name: "behaviour",
      role: "behaviour",
      validators: 1,
      seed: "common",
      terms: termsAt("small"),
    },
  ];
}

/** `harness@1`: Ditto's kind of task, in which each validator runs a harness on its own seed. */
export function harnessChallenge(options: HarnessChallengeOptions = {}): Challenge {
  const { id, grade, dataset } = harnessRules(options);
  const serveModel = modelServer(options.upstream);
  return {
    id,
    grade,
    originality: RESUBMISSION_ORIGINALITY_RULES,
    plan: (params) => plan(params, options),
    async run({ stage, seed, sandbox, image, signal }) {
      const terms = validate(z.object(runTerms()), stage.terms, "The terms");
      return runSubmission({
        sandbox,
        image,
        signal,
        dataset: dataset({ stage, seed }),
        gateway: await serveModel(terms.model, signal),
        limits: terms.limits,
        healthTimeoutMs: terms.startTimeoutSeconds * 1000,
        caseTimeoutMs: terms.caseTimeoutSeconds * 1000,
        runTimeoutMs: terms.runTimeoutSeconds * 1000,
      });
    },
  };
}
