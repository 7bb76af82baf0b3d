import { hashJson, InputError, type Json, validate } from "@tallyproof/core";
import { checkKind, checkNumber, checkObject } from "@tallyproof/core/internal";
import type { IncentiveConfig } from "@tallyproof/incentive";
import { resolveConfig } from "@tallyproof/incentive/internal";
import type { Holds, OnChainPolicy, Policy, PolicyStage, Subnet } from "@tallyproof/ledger";
import { declareChallenge, policySchema } from "@tallyproof/ledger/internal";
import {
  type AlgorithmOptions,
  type Background,
  createDetector,
  type Kit,
  NEWEST_ALGORITHM_VERSION,
  type OriginalityOptions,
  originalityRules,
} from "@tallyproof/similarity";
import { type AssetSettings, type DraftAsset, draftAssets, pinning } from "./assets.js";
import type { Challenge } from "./challenges/challenge.js";
import { type FrozenModel, frozenModelSchema } from "./challenges/frozen-model.js";
import { asTerms } from "./challenges/terms.js";

/** What a subnet's owner chooses. The rest of a policy follows from it. */
export interface PolicySettings {
  readonly subnet: Subnet;
  readonly owner: string;
  readonly validators: readonly string[];
  readonly challenge: Challenge;
  /** For the challenge's `plan`. Default `{}`. */
  readonly params?: Json;
  /** The SHA-256 of each plug-in file that scoring needs. */
  readonly pluginHashes?: readonly string[];
  /** Data for the challenge, by name. Changing one is an upgrade. */
  readonly assets?: Readonly<Record<string, AssetSettings>>;
  /** The model of a challenge of your own, added to each stage's terms. Ours have it in `params`. */
  readonly model?: FrozenModel;
  /** Default 24. */
  readonly deadlineHours?: number;
  /** Default 5, which is a minute. */
  readonly seedBlockDelay?: number;
  /** `algorithmVersion` is the similarity algorithm, by default the newest. */
  readonly originality?: OriginalityOptions & AlgorithmOptions;
  readonly kit?: Kit;
  readonly background?: Background;
  /** Default: `king-of-the-hill@2`. The policy records every parameter, given or not. */
  readonly incentive?: IncentiveConfig;
  /** Default: none. */
  readonly holds?: Holds;
  readonly onChain?: OnChainPolicy;
  /** Default 2. With 1, every other default is the first release's too. */
  readonly roundRules?: 1 | 2;
}

/** A policy, with the objects that must be stored beside it. */
export interface PolicyDraft {
  readonly policy: Policy;
  readonly objects: readonly (Kit | Background)[];
  readonly assets?: readonly DraftAsset[];
}

/**
 * Fills in a policy.
 *
 * @throws `InputError` naming the setting at fault.
 */
export async function draftPolicy(given: PolicySettings): Promise<PolicyDraft> {
  const settings = checkObject("settings", given);
  const { subnet, owner, validators, challenge, kit, background, holds, roundRules = 2 } = settings;
  const isFirst = checkNumber("roundRules", roundRules, { min: 1, max: 2, integer: true }) === 1;
  const { algorithmVersion = defaultAlgorithm(roundRules, background), ...rules } = checkKind(
    "originality",
    settings.originality ?? {},
    "an object",
  );
  // Refuses an unknown algorithm, or a kit that it cannot use, before a round depends on it.
  createDetector({ algorithmVersion, kit, background });
  const assets = draftAssets(settings.assets ?? {});
  const policy: Policy = {
    subnet,
    owner,
    validators: validators.toSorted(),
    challenge: { ...declareChallenge(challenge, settings.pluginHashes), ...pinning(assets) },
    stages: await planStages(settings),
    deadlineHours: settings.deadlineHours ?? 24,
    seedBlockDelay: settings.seedBlockDelay ?? 5,
    originality: {
      rules: originalityRules({ ...challenge.originality, ...rules }),
      algorithmVersion,
      kit: kit ? hashJson(kit) : null,
      background: background ? hashJson(background) : null,
    },
    incentive: isFirst
      ? (settings.incentive ?? { mechanism: "king-of-the-hill" })
      : resolveConfig(settings.incentive ?? { mechanism: "king-of-the-hill@2" }),
    ...(!isFirst && { roundRules: 2 }),
    ...(holds && { holds: checkObject("holds", holds) }),
    ...(settings.onChain && { onChain: checkObject("onChain", settings.onChain) }),
  };
  const objects = [kit, background].filter((object) => object !== undefined);
  return { policy: validate(policySchema(), policy, "The policy"), objects, assets };
}

async function planStages(settings: PolicySettings): Promise<readonly PolicyStage[]> {
  const { challenge, params = {}, assets = {} } = settings;
  const contents = Object.entries(assets).map(([name, { content }]) => [name, content] as const);
  const planned = await challenge.plan(params, Object.fromEntries(contents));
  // A behaviour stage publishes the calls that a submission chose, which can spell out what it read.
  const isSealed = Object.values(assets).some(({ sealedUntil }) => sealedUntil);
  const stages = planned.filter(({ role }) => !isSealed || role !== "behaviour");
  if (settings.model === undefined) return stages;
  if (stages.some(({ terms }) => "model" in terms)) {
    throw new InputError(
      "INVALID_FIELD",
      `${challenge.id} names its model in params. Move it there.`,
    );
  }
  const model = validate(frozenModelSchema(), settings.model, "model");
  return stages.map((stage) => ({ ...stage, terms: asTerms({ ...stage.terms, model }) }));
}

/** A background holds the hashes of one algorithm, and is of no use to another. */
function defaultAlgorithm(roundRules: number, background: Background | undefined): number {
  return background?.algorithmVersion ?? (roundRules === 1 ? 1 : NEWEST_ALGORITHM_VERSION);
}
