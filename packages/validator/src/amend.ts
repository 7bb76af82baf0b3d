import { canonicalJson, hashJson, type Json, validate } from "@tallyproof/core";
import type { IncentiveConfig } from "@tallyproof/incentive";
import {
  type Amendment,
  amendmentMessage,
  declareChallenge,
  type LedgerRecord,
  type Policy,
  policySchema,
  type Subnet,
} from "@tallyproof/ledger";
import {
  ALGORITHM_VERSION,
  type Background,
  type Kit,
  type OriginalityOptions,
  originalityRules,
} from "@tallyproof/similarity";
import type { Challenge } from "./challenges/challenge.js";
import type { Keeper } from "./keeper.js";
import type { Signer } from "./signer.js";
import { putObject } from "./store/store.js";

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
  /** Default 24. */
  readonly deadlineHours?: number;
  /** Default 5, which is a minute. */
  readonly seedBlockDelay?: number;
  readonly originality?: OriginalityOptions;
  readonly kit?: Kit;
  readonly background?: Background;
  /** Default: king of the hill, as published. */
  readonly incentive?: IncentiveConfig;
}

/** A policy, with the objects that must be stored beside it. */
export interface PolicyDraft {
  readonly policy: Policy;
  readonly objects: readonly (Kit | Background)[];
}

/**
 * Fills in a policy.
 *
 * @throws `InputError` naming the setting at fault.
 */
export async function draftPolicy(settings: PolicySettings): Promise<PolicyDraft> {
  const { subnet, owner, validators, challenge, kit, background } = settings;
  const policy: Policy = {
    subnet,
    owner,
    validators: validators.toSorted(),
    challenge: declareChallenge(challenge, settings.pluginHashes),
    stages: await challenge.plan(settings.params ?? {}),
    deadlineHours: settings.deadlineHours ?? 24,
    seedBlockDelay: settings.seedBlockDelay ?? 5,
    originality: {
      rules: originalityRules({ ...challenge.originality, ...settings.originality }),
      algorithmVersion: ALGORITHM_VERSION,
      kit: kit ? hashJson(kit) : null,
      background: background ? hashJson(background) : null,
    },
    incentive: settings.incentive ?? { mechanism: "king-of-the-hill" },
  };
  const objects = [kit, background].filter((object) => object !== undefined);
  return { policy: validate(policySchema(), policy, "The policy"), objects };
}

/**
 * Signs a dispute's outcome onto the ledger: a void, a reinstatement or a ban.
 *
 * @throws `LedgerError` if `owner` is not the policy's owner, or the amendment does not fit.
 */
export async function amend(
  keeper: Keeper,
  owner: Signer,
  amendment: Amendment,
): Promise<LedgerRecord> {
  const signature = await owner.sign(amendmentMessage(amendment, keeper.state.head));
  return keeper.append({ type: "amendment", amendment, signature });
}

/**
 * Founds a ledger, or changes its rules between two rounds. If scores stop being comparable, the
 * new policy pays only once every paid submission has been scored under it.
 *
 * @throws as {@link amend} does.
 */
export async function adoptPolicy(
  keeper: Keeper,
  owner: Signer,
  { policy, objects }: PolicyDraft,
): Promise<LedgerRecord> {
  for (const object of objects) await putObject(keeper.store.public, canonicalJson(object));
  return amend(keeper, owner, { action: "policy", policy });
}
