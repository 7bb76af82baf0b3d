import { findRuleset, rulesetFor, rulesetHash } from "@tallyproof/composite";
import { fields, InputError, type Json, RUN_SIZES, type RunSize, validate } from "@tallyproof/core";
import { caseSelectionSchema } from "@tallyproof/core/internal";
import {
  generateDataset,
  LATEST_GENERATOR_VERSION,
  packHash,
  publicPack,
  type WordingPack,
} from "@tallyproof/dataset-generator";
import { type HarnessExtensions, harnessRules, type Policy, type Stage } from "@tallyproof/ledger";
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
    pack: z.string().optional(),
    selection: caseSelectionSchema().optional(),
    ruleset: z.string().default("default"),
    validators: z.int().min(1).default(3),
    screeners: z.array(z.strictObject({ size, passAt: fields.share() })).default([]),
    compareBehaviour: z.boolean().default(true),
    ...runTerms(),
  });
}

function findPack(wanted: string, packs: readonly WordingPack[]): WordingPack {
  const known = [...packs, publicPack()];
  const found = known.find((pack) => pack.name === wanted || packHash(pack) === wanted);
  if (found) return found;
  const names = known.map(({ name }) => name).join(", ");
  const problem = `There is no pack ${JSON.stringify(wanted)}`;
  throw new InputError(
    "UNKNOWN_PACK",
    `${problem}. Choose from ${names}, or pass the plug-in that has it.`,
  );
}

function plan(params: Json, { rulesets, packs = [], families, tools }: HarnessExtensions): Stage[] {
  const {
    size,
    validators,
    screeners,
    compareBehaviour,
    pack: packName,
    ...shared
  } = validate(paramsSchema(), params, "The harness challenge's params");
  const { generatorVersion } = shared;
  const ruleset =
    shared.ruleset === "default" ? rulesetFor(shared) : findRuleset(shared.ruleset, rulesets);
  if (packName === undefined && packs.length > 0) {
    const problem = "A pack is at hand, but the harness challenge's params name none";
    throw new InputError(
      "UNKNOWN_PACK",
      `${problem}. Give its name as "pack", or "practice" for the public one.`,
    );
  }
  const pack = packName === undefined ? undefined : findPack(packName, packs);
  function termsAt(runSize: RunSize): Stage["terms"] {
    // Generating once shows a wrong version, family or quota now, and not in the middle of a round.
    const recipe = { generatorVersion, pack, selection: shared.selection, families, tools };
    const {
      extensions = [],
      selection,
      ...made
    } = generateDataset({ seed: "plan", size: runSize, ...recipe });
    return asTerms({
      ...shared,
      size: runSize,
      pack: made.pack?.hash,
      selection,
      ruleset: ruleset.id,
      rulesetHash: rulesetHash(ruleset),
      extensions,
    });
  }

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
  const { id, grade, canFill, dataset } = harnessRules(options);
  const serveModel = modelServer(options.upstream);
  return {
    id,
    grade,
    canFill,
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

/**
 * What to tell everybody, loudly, if `policy` is for a real chain: that its scores come from wording
 * which has been published. Absent if they do not.
 */
export function publishedWordingWarning({ stages }: Pick<Policy, "stages">): string | undefined {
  const schema = z.object({
    generatorVersion: z.int(),
    pack: z.string().optional(),
    selection: caseSelectionSchema().optional(),
    extensions: z.array(z.string()),
  });
  const isPublished = stages.some(({ role, terms }) => {
    const { data } = schema.safeParse(terms);
    if (role !== "final" || !data) return false;
    const { pack = packHash(), selection: { families } = {}, extensions } = data;
    const isOwn = (name: string): boolean =>
      extensions.some((id) => id.startsWith(`family:${name}@`));
    return pack === packHash() && families !== "own" && families?.every(isOwn) !== true;
  });
  if (!isPublished) return undefined;
  return 'WARNING: THIS POLICY PAYS FOR PUBLISHED WORDING. A parser with no model scores about 1 on it, and can never be beaten. Write a secret pack with "tallyproof pack write", and name it in the policy.';
}
