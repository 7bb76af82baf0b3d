import { fields, hashJson, type JsonObject } from "@tallyproof/core";
import type { IncentiveConfig } from "@tallyproof/incentive";
import { incentiveConfigSchema } from "@tallyproof/incentive/internal";
import type { OriginalityRules } from "@tallyproof/similarity";
import { originalityRulesSchema } from "@tallyproof/similarity/internal";
import * as z from "zod";

/** Which subnet a signature is for. It never changes within a ledger. */
export interface Subnet {
  readonly name: string;
  readonly netuid: number;
}

/** One step of a submission's evaluation. */
export interface PolicyStage {
  readonly name: string;
  /**
   * Screeners run one after another, and each must be passed. The one `final` stage gives the
   * score. A `behaviour` stage is unscored, and feeds the second comparison.
   */
  readonly role: "screener" | "final" | "behaviour";
  /** How many validators run it. */
  readonly validators: number;
  /**
   * `own`: a seed for each validator and submission. `round`: one for everybody in the round.
   * `common`: one for the whole ledger.
   */
  readonly seed: "own" | "round" | "common";
  /** With `round` or `common`: stages that give the same name here get one seed. Default: its own. */
  readonly seedName?: string;
  /** The least score that passes a screener. */
  readonly passAt?: number;
  /** A screener also asks for this share of the champion's score. */
  readonly leaderShare?: number;
  /**
   * All that a result depends on besides the seed, such as model, size, generator version and
   * ruleset hash. Scores are comparable only while the final stage's terms stay the same.
   */
  readonly terms: JsonObject;
}

/** Data that a challenge's runs and grading read. */
export interface PinnedAsset {
  /** The SHA-256 of the stored asset. For a sealed one that is a salted commitment. */
  readonly hash: string;
  /** Present if it is sealed: the time by which the owner promises to reveal it. */
  readonly sealedUntil?: string;
}

/** What a policy says of its challenge, so that weights can be computed without its code. */
export interface ChallengeDeclaration {
  /** A name and a version, such as `harness@1`. */
  readonly id: string;
  /** Private evidence stays out of the public folder, which holds a salted commitment to it. */
  readonly evidence: "public" | "private";
  /** `all-solved`: the share of problems that every validator solved. */
  readonly consensus: "median" | "all-solved";
  /** The SHA-256 of each plug-in file that scoring needs. */
  readonly plugins: readonly string[];
  /** By name. With a sealed one, the evidence is private until all are revealed. */
  readonly assets?: Readonly<Record<string, PinnedAsset>>;
}

/** Which submissions wait for the owner's ruling before they are paid. Absent: none for that cause. */
export interface Holds {
  /** The share of a submission that may be unreadable to the similarity algorithm. */
  readonly maxOpaqueShare?: number;
  /** The same in bytes, which padding cannot dilute. */
  readonly maxOpaqueBytes?: number;
  /** The least code of its own, the starter kit aside. A line has about 8 tokens. */
  readonly minOwnTokens?: number;
  /** How long one that would take the crown from a champion waits, unless the owner rules first. */
  readonly championReviewHours?: number;
}

/** How a ledger meets the chain. */
export interface OnChainPolicy {
  /** The hotkey that anchors the ledger's heads and signs receipts. Default: the owner. */
  readonly keeper?: string;
  /** Which of the subnet's mechanisms the weights are for. Default 0. */
  readonly mechanismId?: number;
  /** Sent with the weights. The chain refuses one below the subnet's own. Default 0. */
  readonly versionKey?: number;
  /** Dates each submission by its miner's commitment on the chain, not by the keeper's clock. */
  readonly firstSeen?: "commitment";
}

/** A subnet's rules, as its owner signs them. */
export interface Policy {
  readonly subnet: Subnet;
  /** The key that signs the next policy and every dispute. */
  readonly owner: string;
  readonly validators: readonly string[];
  readonly challenge: ChallengeDeclaration;
  readonly stages: readonly PolicyStage[];
  /** How long a validator has for a duty before it may be replaced. */
  readonly deadlineHours: number;
  /** How many blocks after the last build the seed block comes. */
  readonly seedBlockDelay: number;
  readonly originality: {
    readonly rules: OriginalityRules;
    readonly algorithmVersion: number;
    /** Hashes of the stored starter kit and rarity background. */
    readonly kit: string | null;
    readonly background: string | null;
  };
  readonly incentive: IncentiveConfig;
  /** The version of the rules of a round. Absent in version 1. */
  readonly roundRules?: 2;
  readonly holds?: Holds;
  readonly onChain?: OnChainPolicy;
}

/** The hotkey that anchors the ledger's heads and signs receipts. */
export function keeperOf({ onChain, owner }: Policy): string {
  return onChain?.keeper ?? owner;
}

/** The schema of an {@link OnChainPolicy}. */
export function onChainSchema(): z.ZodType<OnChainPolicy> {
  return z.strictObject({
    keeper: fields.address().optional(),
    mechanismId: z.int().min(0).max(15).optional(),
    versionKey: z.int().min(0).optional(),
    firstSeen: z.literal("commitment").optional(),
  });
}

/** The schema of {@link Holds}. */
export function holdsSchema(): z.ZodType<Holds> {
  return z.strictObject({
    maxOpaqueShare: fields.share().optional(),
    maxOpaqueBytes: z.int().min(0).optional(),
    minOwnTokens: z.int().min(0).optional(),
    championReviewHours: z.number().gt(0).max(8760).optional(),
  });
}

/** Whether a mechanism is handed the last round's champion, instead of finding it in history. */
export function carriesCrown({ mechanism }: IncentiveConfig): boolean {
  return mechanism === "king-of-the-hill@2";
}

function canHold({ holds = {}, incentive, originality }: Policy): boolean {
  const { championReviewHours, ...legibility } = holds;
  const measures = originality.algorithmVersion > 1 || Object.keys(legibility).length === 0;
  return measures && (championReviewHours === undefined || carriesCrown(incentive));
}

/** The schema of a {@link Subnet}. */
export function subnetSchema(): z.ZodType<Subnet> {
  return z.strictObject({ name: z.string().min(1).max(64), netuid: z.int().min(1).max(65_535) });
}

/** The schema of a JSON object with free-form members. */
export function jsonObjectSchema(): z.ZodType<JsonObject> {
  return z.record(z.string(), fields.json());
}

const nameSchema = (): z.ZodString =>
  z.string().regex(/^[a-z0-9-]{1,32}$/, "expected lower-case letters, digits and -");

const distinct = (names: readonly string[]): boolean => new Set(names).size === names.length;

const sharesFinalSeed = (stages: readonly PolicyStage[]): boolean =>
  stages.every(({ role, seed }) => role !== "final" || seed === "round");

function stagesSchema(): z.ZodType<readonly PolicyStage[]> {
  const stage = z
    .strictObject({
      name: nameSchema(),
      role: z.enum(["screener", "final", "behaviour"]),
      validators: z.int().min(1),
      seed: z.enum(["own", "round", "common"]),
      seedName: z.string().min(1).max(32).optional(),
      passAt: fields.share().optional(),
      leaderShare: fields.share().optional(),
      terms: jsonObjectSchema(),
    })
    .refine(
      ({ role, passAt }) => (role === "screener") === (passAt !== undefined),
      "expected passAt on a screener, and on no other stage",
    )
    .refine(
      ({ role, leaderShare }) => role === "screener" || leaderShare === undefined,
      "expected leaderShare only on a screener",
    )
    .refine(
      ({ role, seed }) => role === "behaviour" || seed !== "common",
      "expected a fresh seed on a scored stage, since the common one is known beforehand",
    );
  const count = (stages: readonly PolicyStage[], role: PolicyStage["role"]): number =>
    stages.filter((other) => other.role === role).length;
  return z
    .array(stage)
    .refine((stages) => distinct(stages.map(({ name }) => name)), "expected distinct names")
    .refine((stages) => count(stages, "final") === 1, "expected exactly one final stage")
    .refine((stages) => count(stages, "behaviour") <= 1, "expected at most one behaviour stage");
}

function challengeSchema(): z.ZodType<ChallengeDeclaration> {
  const asset = z.strictObject({ hash: fields.hash(), sealedUntil: fields.time().optional() });
  return z
    .strictObject({
      id: z.string().min(1),
      evidence: z.enum(["public", "private"]),
      consensus: z.enum(["median", "all-solved"]),
      plugins: z.array(fields.hash()),
      assets: z.record(nameSchema(), asset).optional(),
    })
    .refine(
      ({ evidence, assets = {} }) =>
        evidence === "private" || Object.values(assets).every(({ sealedUntil }) => !sealedUntil),
      "expected private evidence, since public evidence would give a sealed asset away",
    );
}

/** The schema of a {@link Policy}. */
export function policySchema(): z.ZodType<Policy> {
  return z
    .strictObject({
      subnet: subnetSchema(),
      owner: fields.address(),
      validators: z.array(fields.address()).min(1).refine(distinct, "expected each hotkey once"),
      challenge: challengeSchema(),
      stages: stagesSchema(),
      deadlineHours: z.number().gt(0).max(8760),
      seedBlockDelay: z.int().min(1),
      originality: z.strictObject({
        rules: originalityRulesSchema(),
        algorithmVersion: z.int().min(1),
        kit: fields.hash().nullable(),
        background: fields.hash().nullable(),
      }),
      incentive: incentiveConfigSchema(),
      roundRules: z.literal(2).optional(),
      holds: holdsSchema().optional(),
      onChain: onChainSchema().optional(),
    })
    .refine((it) => it.roundRules !== undefined || !(it.holds ?? carriesCrown(it.incentive)), {
      path: [],
      error: "expected roundRules 2, which holds and king-of-the-hill@2 need",
    })
    .refine(canHold, {
      path: ["holds"],
      error:
        "expected similarity algorithm 2 to measure code, and king-of-the-hill@2 to review a champion",
    })
    .refine(({ stages, validators }) => stages.every((s) => s.validators <= validators.length), {
      path: ["validators"],
      error: "expected at least as many validators as any one stage needs",
    })
    .refine(
      ({ challenge, stages }) => challenge.consensus === "median" || sharesFinalSeed(stages),
      {
        path: ["stages"],
        error:
          "expected the round's seed on the final stage, since all must solve the same problems",
      },
    );
}

/** Equal for two policies exactly when their scores are comparable. */
export function scaleOf({ challenge, stages }: Policy): string {
  return hashJson({ challenge, terms: stages.find(({ role }) => role === "final")?.terms });
}
