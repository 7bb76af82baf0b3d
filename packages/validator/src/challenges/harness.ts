import { findRuleset, rulesetFor, rulesetHash } from "@tallyproof/composite";
import { fields, type Json, RUN_SIZES, type RunSize, validate } from "@tallyproof/core";
import { caseSelectionSchema } from "@tallyproof/core/internal";
import { LATEST_GENERATOR_VERSION } from "@tallyproof/dataset-generator";
import {
  type Assets,
  type HarnessExtensions,
  harnessRules,
  type PolicyStage,
} from "@tallyproof/ledger";
import { runSubmission } from "@tallyproof/runner";
import { RESUBMISSION_ORIGINALITY_RULES } from "@tallyproof/similarity";
import * as z from "zod";
import type { Challenge } from "./challenge.js";
import { frozenModelSchema, modelServer, type Upstream } from "./frozen-model.js";
import { caseTerms } from "./harness-cases.js";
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
    pack: z.string().optional(),
    selection: caseSelectionSchema().optional(),
    ruleset: z.string().default("default"),
    validators: z.int().min(1).default(3),
    screeners: z.array(z.strictObject({ size, passAt: fields.share() })).default([]),
    compareBehaviour: z.boolean().default(true),
    ...runTerms(),
  });
}

function plan(params: Json, assets: Assets, extensions: HarnessExtensions): PolicyStage[] {
  const {
    size,
    validators,
    screeners,
    compareBehaviour,
    ruleset: rulesetName,
    ...given
  } = validate(paramsSchema(), params, "The harness challenge's params");
  function termsAt(runSize: RunSize): PolicyStage["terms"] {
    const cases = caseTerms({ ...given, size: runSize }, assets, extensions);
    const ruleset =
      rulesetName === "default" ? rulesetFor(cases) : findRuleset(rulesetName, extensions.rulesets);
    return asTerms({ ...given, ...cases, ruleset: ruleset.id, rulesetHash: rulesetHash(ruleset) });
  }

  const stages = screeners.map(({ size: runSize, passAt }, index): PolicyStage => ({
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
  const { id, grade, canFill, dataset } = harnessRules(options);
  const serveModel = modelServer(options.upstream);
  return {
    id,
    grade,
    canFill,
    originality: RESUBMISSION_ORIGINALITY_RULES,
    plan: (params, assets = {}) => plan(params, assets, options),
    async run({ stage, seed, assets, sandbox, image, signal }) {
      const terms = validate(z.object(runTerms()), stage.terms, "The terms");
      return runSubmission({
        sandbox,
        image,
        signal,
        dataset: dataset({ stage, seed, assets }),
        gateway: await serveModel(terms.model, signal),
        limits: terms.limits,
        healthTimeoutMs: terms.startTimeoutSeconds * 1000,
        caseTimeoutMs: terms.caseTimeoutSeconds * 1000,
        runTimeoutMs: terms.runTimeoutSeconds * 1000,
      });
    },
  };
}
